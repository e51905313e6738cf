[(line_comment) (block_comment) (xml_doc)] @comment
[(string) (verbatim_string) (triple_quoted_string)] @string
[(if_expression) (elif_expression) (rule) (for_expression) (while_expression)] @branch

; Modules

((namespace name: (long_identifier) @name) @definition.module (#set! dotted) (#set! open) (#set! namespace))
((named_module name: (long_identifier) @name) @definition.module (#set! dotted) (#set! open))
(module_defn (identifier) @name) @definition.module
(import_decl (long_identifier) @value) @import @glob
((module_abbrev (identifier) @name (long_identifier) @value) @alias (#set! sequential) (#set! space module))

; Types

(record_type_defn (type_name type_name: (_) @name)) @definition.struct
((union_type_defn (type_name type_name: (_) @name) (union_type_cases . (union_type_case . (identifier) .) . )) @definition.type)
[(union_type_defn (type_name type_name: (_) @name)) (enum_type_defn (type_name type_name: (_) @name))] @definition.enum
[(type_abbrev_defn (type_name type_name: (_) @name)) (delegate_type_defn (type_name type_name: (_) @name))]
  @definition.type
(interface_type_defn (type_name type_name: (_) @name)) @definition.interface
((anon_type_defn (type_name type_name: (_) @name)) @definition.class (#set! open))
((type_extension (type_name type_name: (_) @name)) @container)
(exception_definition exception_name: (_) @name) @definition.type
(record_field (identifier) @name (_) @type) @definition.field
((union_type_case (identifier) @name) @definition.variant (#match? @name "^[A-Z]") (#set! spills))
(enum_type_case (identifier) @name) @definition.variant
(class_inherits_decl . (_) @base)
((interface_implementation . (_) @base) (#set! declaration))
(object_expression) @container

((method_or_prop_defn name: (property_or_ident instance: (_) @_this method: (_) @name)) @definition.method
  (#eq? @_this "this") (#set! receiver this))
((method_or_prop_defn name: (property_or_ident method: (_) @name)) @definition.method (#set! receiver self))
(method_or_prop_defn name: (property_or_ident . (identifier) @name .)) @definition.method
((member_signature (identifier) @name) @definition.method (#set! declaration))
(additional_constr_defn "new" @name) @definition.constructor

; Bindings

((function_or_value_defn
  (function_declaration_left [(identifier) (op_identifier) (active_pattern)] @name) @definition.function
  body: (_) @definition.function)
  (#set! sequential))
((function_or_value_defn
  (value_declaration_left (identifier_pattern . (long_identifier_or_op) @name .)) @definition.function
  . body: [(fun_expression) (function_expression)] @definition.function)
  (#set! sequential))
((function_or_value_defn
  (value_declaration_left (identifier_pattern . (long_identifier_or_op) @name .)) @definition.variable
  body: (_) @definition.variable @value)
  (#set! sequential))
((function_or_value_defn
  (value_declaration_left (identifier_pattern . (long_identifier_or_op) @name . (_) @pattern)) @definition.function
  body: (_) @definition.function)
  (#set! sequential))
((function_or_value_defn "rec" [
  (function_declaration_left (identifier) @name)
  (value_declaration_left (identifier_pattern . (long_identifier_or_op) @name))
]) @recursive)
([(function_declaration_left (access_modifier) @_access (identifier) @name)
  (value_declaration_left (access_modifier) @_access (identifier_pattern . (_) @name))]
  (#eq? @_access "private") (#set! private))

[(fun_expression) (rule) (for_expression)] @scope
(typed_pattern (identifier_pattern . (_) @name .) (_) @type) @local
((identifier_pattern . (_) @local) (#match? @local "^[a-z_][^.]*$"))
(argument_patterns (long_identifier) @local)

; Uses

((simple_type (long_identifier) @reference) (#set! dotted) (#set! space type))
(generic_type . (long_identifier) @value @reference (#set! dotted) (#set! space type)) @same
((import_decl (long_identifier) @reference) (#set! dotted) (#set! space module))
((module_abbrev (long_identifier) @reference) (#set! dotted) (#set! space module))
((dot_expression base: (_) @object field: (_) @name) @reference (#set! dotted) (#set! space any))
((long_identifier_or_op) @reference (#match? @reference "^[A-Za-z_]") (#set! dotted) (#set! space any))
(paren_expression . (_) @value .) @same
(application_expression . [(long_identifier_or_op) (dot_expression)] @object) @call
((infix_expression (infix_op) @_pipe . [(long_identifier_or_op) (dot_expression)] @object @call)
  (#match? @_pipe "^[|]+>$"))
((application_expression . (infix_expression (infix_op) . [(long_identifier_or_op) (dot_expression)] @object @call .)))
