(comment) @comment
[(string) (quoted_string)] @string
[(if_expression) (match_case) (for_expression) (while_expression)] @branch

(open_module module: (module_path) @value) @import @glob
((include_module module: (_) @value) @import @glob (#set! public))
(local_open_expression . (module_path) @glob)

((module_binding . (module_name) @name body: [(module_path) (module_application)] @value) @definition.module
  (#set! sequential))
((module_binding . (module_name) @name) @definition.module (#set! sequential))
((module_definition "rec" (module_binding . (module_name) @name)) @recursive)
(module_parameter (module_name) @local (#set! space module))
((module_type_definition (module_type_name) @name) @definition.interface (#set! space other))
(type_binding name: (type_constructor) @name body: (variant_declaration)) @definition.enum
(type_binding name: (type_constructor) @name body: (record_declaration)) @definition.struct
(type_binding name: (type_constructor) @name) @definition.type
((exception_definition (constructor_declaration . (constructor_name) @name)) @definition.type (#set! space constructor))
((constructor_declaration . (constructor_name) @name) @definition.variant (#set! spills) (#set! space constructor))
(field_declaration (field_name) @name) @definition.field
((class_binding (class_name) @name) @definition.class (#set! space any))
(method_definition (method_name) @name) @definition.method
((value_specification [(value_name) (parenthesized_operator)] @name type: (function_type)) @definition.function
  (#set! declaration))
((value_specification [(value_name) (parenthesized_operator)] @name) @definition.variable (#set! declaration))
(external [(value_name) (parenthesized_operator)] @name) @definition.function

((let_binding pattern: [(value_name) (parenthesized_operator)] @name . (parameter)) @definition.function
  (#set! sequential))
((let_binding pattern: [(value_name) (parenthesized_operator)] @name body: [(fun_expression) (function_expression)])
  @definition.function (#set! sequential))
((let_binding pattern: [(value_name) (parenthesized_operator)] @name body: (_) @value) @definition.variable
  (#set! sequential))
((value_definition "rec" (let_binding pattern: (_) @name)) @recursive)
(let_binding pattern: [(tuple_pattern) (parenthesized_pattern) (record_pattern) (typed_pattern)] @pattern)

[(let_expression) (fun_expression) (match_case) (for_expression)] @scope
(value_pattern) @local
(field_pattern . (field_path (field_name) @local) .)

([(module_path . (_) @object (module_name) @name) (extended_module_path . (_) @object (module_name) @name)] @reference
  (#set! space module))
((module_name) @reference (#set! space module))
(module_application functor: (_) @value) @same
(value_path . (module_path) @object (_) @name) @reference
((constructor_path . (module_path) @object (_) @name) @reference (#set! space constructor))
((type_constructor_path . (extended_module_path) @object (_) @name) @reference (#set! space type))
((constructor_name) @reference (#set! space constructor))
((type_constructor) @reference (#set! space type))
(method_invocation object: (_) @object method: (_) @name) @reference
[(value_name) (parenthesized_operator)] @reference
((infix_expression operator: (_) @reference @object @call) (#not-match? @reference "^([-+*/<>=@^]|[<>]=|<>|:=|&&|[|][|]|[|]>|@@)$"))
(application_expression function: [(value_path) (method_invocation)] @object) @call
((infix_expression operator: (_) @_pipe right: (value_path) @object @call) (#eq? @_pipe "|>"))
((infix_expression left: (value_path) @object @call operator: (_) @_apply) (#eq? @_apply "@@"))
