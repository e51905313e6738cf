[(line_comment) (block_comment)] @comment
[(string_literal) (prefixed_string_literal) (command_literal)] @string
["if" "elseif" "for" "while" "catch" (ternary_expression)] @branch

; Modules

(module_definition name: (_) @name) @definition.module
(call_expression . (identifier) @_include . (argument_list . (string_literal) @import @glob)
  (#eq? @_include "include") (#set! public))
(using_statement [(identifier) (scoped_identifier) (import_path)] @value @import @glob)
(import_statement [(identifier) (scoped_identifier) (import_path)] @value @import)
(selected_import . (_) @value @import)
[(using_statement) (import_statement)] @statement
(selected_import . (_) @object (import_alias . (_) @original (identifier) @name) @alias)
(selected_import . (_) @object (identifier) @alias)
(import_statement (import_alias . (_) @value (identifier) @name) @alias)
(import_path (_) @value) @same
(import_alias (identifier) @ignored .)

; Definitions

(function_definition (signature (identifier) @name)) @definition.function
(function_definition (signature [
  (call_expression . [(identifier) @name (operator) @name (parametrized_type_expression . (identifier) @name)
    (field_expression value: (_) @object (_) @name .)] . (argument_list) @parameters @pattern)
  (typed_expression . (call_expression . [(identifier) @name (operator) @name (parametrized_type_expression . (identifier) @name)
    (field_expression value: (_) @object (_) @name .)] . (argument_list) @parameters @pattern))
  (where_expression . (call_expression . [(identifier) @name (operator) @name (parametrized_type_expression . (identifier) @name)
    (field_expression value: (_) @object (_) @name .)] . (argument_list) @parameters @pattern))
  (where_expression . (where_expression . (call_expression . [(identifier) @name (operator) @name (parametrized_type_expression . (identifier) @name)
    (field_expression value: (_) @object (_) @name .)] . (argument_list) @parameters @pattern)))
  (where_expression . (typed_expression . (call_expression . [(identifier) @name (operator) @name (parametrized_type_expression . (identifier) @name)
    (field_expression value: (_) @object (_) @name .)] . (argument_list) @parameters @pattern)))
])) @definition.function
(assignment . [
  (call_expression . [(identifier) @name (operator) @name (parametrized_type_expression . (identifier) @name)
    (field_expression value: (_) @object (_) @name .)] . (argument_list) @parameters @pattern)
  (typed_expression . (call_expression . [(identifier) @name (operator) @name (parametrized_type_expression . (identifier) @name)
    (field_expression value: (_) @object (_) @name .)] . (argument_list) @parameters @pattern))
  (where_expression . (call_expression . [(identifier) @name (operator) @name (parametrized_type_expression . (identifier) @name)
    (field_expression value: (_) @object (_) @name .)] . (argument_list) @parameters @pattern))
  (where_expression . (where_expression . (call_expression . [(identifier) @name (operator) @name (parametrized_type_expression . (identifier) @name)
    (field_expression value: (_) @object (_) @name .)] . (argument_list) @parameters @pattern)))
  (where_expression . (typed_expression . (call_expression . [(identifier) @name (operator) @name (parametrized_type_expression . (identifier) @name)
    (field_expression value: (_) @object (_) @name .)] . (argument_list) @parameters @pattern)))
]) @definition.function
(macro_definition (signature (call_expression . (identifier) @name (argument_list) @pattern))) @definition.macro
((macrocall_expression (macro_identifier) @keyword (macro_argument_list . (string_literal) @name)) @definition.function
  (#eq? @keyword "@testset") (#set! test) (#set! private))

((struct_definition (type_head [
  (identifier) @name
  (parametrized_type_expression . (identifier) @name)
  (binary_expression . [(identifier) @name (parametrized_type_expression . (identifier) @name)])
])) @definition.struct (#set! space any))
([(abstract_definition (type_head [
  (identifier) @name
  (parametrized_type_expression . (identifier) @name)
  (binary_expression . [(identifier) @name (parametrized_type_expression . (identifier) @name)])
])) (primitive_definition (type_head [(identifier) @name (binary_expression . (identifier) @name)]))] @definition.type
  (#set! space any))
(type_head (binary_expression (operator) . (_) @base))
(struct_definition [(identifier) @name (typed_expression . (identifier) @name)] @definition.field)
((macrocall_expression (macro_identifier) @_enum (macro_argument_list . (identifier) @name)) @definition.enum
  (#eq? @_enum "@enum") (#set! space any))
(macrocall_expression (macro_identifier) @_enum (macro_argument_list . (_) (identifier) @definition.variant)
  (#eq? @_enum "@enum") (#set! spills))
(const_statement (assignment . (identifier) @name)) @definition.constant
[(source_file (string_literal) @preamble @doc) (module_definition (string_literal) @preamble @doc)]
(argument_list (named_argument) @optional)
(argument_list (splat_expression) @variadic)

; Locals

[(arrow_function_expression) (do_clause) (let_statement) (for_statement) (comprehension_expression)] @scope
(assignment . (identifier) @name) @local
(assignment . [(open_tuple) (tuple_expression)] @pattern)
[(arrow_function_expression . (_) @pattern) (do_clause . (argument_list) @pattern) (for_binding . (_) @pattern)]

; Uses

((typed_expression (identifier) @reference .) (#set! space type))
((unary_typed_expression (identifier) @reference) (#set! space type))
((curly_expression (identifier) @reference) (#set! space type))
((parametrized_type_expression . (identifier) @reference) (#set! space type))
((macro_identifier (identifier) @name) @reference @object @call (#set! space macro))
((macro_identifier (identifier) @ignored))
((field_expression value: (_) @object (identifier) @name .) @reference (#set! space any))
((scoped_identifier . (_) @object (identifier) @name .) @reference (#set! space any))
[(quote_expression (identifier) @ignored) (export_statement) @ignored]
((identifier) @reference (#set! space any))
(parametrized_type_expression . (_) @value) @same
[(call_expression . (_) @object . (argument_list) @arguments)
  (broadcast_call_expression . (_) @object . (argument_list) @arguments)] @call
