(comment) @comment
[(string) (multiline_string)] @string
["if" "for" "while" "catch" "orelse" "and" "or" (switch_case)] @branch

((builtin_function (builtin_identifier) @_name (arguments (string) @module)) @import (#eq? @_name "@import"))
((builtin_function (builtin_identifier) @_name) @this (#eq? @_name "@This"))
((using_namespace_declaration (_) @glob) (#set! public))
((variable_declaration "const" . (identifier) @name "=" . (_) @value) @alias (#match? @value "^@(import|This)\\("))
((variable_declaration . "const" . (identifier) @name . "=" . (field_expression) @value) @alias
  (#match? @value "^std\\.|\\.[A-Z][A-Za-z0-9]*$"))

((variable_declaration "const" . (identifier) @name [(struct_declaration) (union_declaration) (opaque_declaration)] @value)
  @definition.struct (#set! open) (#set! private) (#set! space value))
((variable_declaration "const" . (identifier) @name [(enum_declaration) (error_set_declaration)] @value)
  @definition.enum (#set! open) (#set! private) (#set! space value))
((variable_declaration "const" . (identifier) @name type: (_)? @type "=" . (_) @value) @definition.constant
  (#set! private))
((variable_declaration "var" . (identifier) @name type: (_)? @type "=" . (_) @value) @definition.variable
  (#set! private))
((function_declaration name: (_) @name type: (_) @type) @definition.function (#set! private))
(function_declaration name: (_) @name
  body: (block (expression_statement (return_expression [(struct_declaration) (union_declaration)] @value))))
((function_declaration name: (_) @name !body) (#set! declaration))
((variable_declaration "pub" ["const" "var"] . (identifier) @name) (#set! public))
((function_declaration ["pub" "export"] name: (_) @name) (#set! public))
((test_declaration "test" @keyword . [(string) (identifier)] @name) @definition.function
  (#set! test) (#set! private))
([(struct_declaration) (union_declaration) (enum_declaration)] @container (#set! open))

; A field is reached through its value only, and never by its bare name.
(enum_declaration (container_field name: (_) @name) @definition.variant (#set! space other))
(error_set_declaration (identifier) @definition.variant (#set! space other))
((container_field name: (_) @name type: (_) @type) @definition.field (#set! space other))

[(block) (if_statement) (for_statement) (while_statement) (switch_case)] @scope
(parameter name: (_) @name type: (_) @type) @local
(payload (identifier) @local)

(field_expression !object member: (_) @ignored)
[(block_label) (break_label)] @ignored
((field_expression object: (_) @object member: (_) @name) @reference (#set! space member))
(identifier) @reference
[(pointer_type (_) @value .) (nullable_type (_) @value) (error_union_type ok: (_) @value) (try_expression (_) @value)
  (parenthesized_expression (_) @value) (null_coercion_expression (_) @value)] @same
(struct_initializer . (_) @type) @instance
(call_expression function: (_) @object) @call
