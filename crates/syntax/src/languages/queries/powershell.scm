(comment) @comment
(string_literal) @string
[(if_statement) (elseif_clause) (for_statement) (foreach_statement) (while_statement) (do_statement) (switch_clause)
  (catch_clause)] @branch

(command (command_invokation_operator) @_dot command_name: (command_name_expr) @import @glob
  (#eq? @_dot ".") (#set! public))
(command command_name: (command_name) @_load
  command_elements: (command_elements . (command_argument_sep) . [(generic_token) (array_literal_expression)] @import @glob)
  (#match? @_load "(?i)^import-module$"))
(command command_name: (command_name) @_load
  command_elements: (command_elements (generic_token) @_module . (command_argument_sep) . (_) @import @glob)
  (#match? @_load "(?i)^using$") (#match? @_module "(?i)^module$"))

((function_statement (function_name) @name) @definition.function (#set! after ":"))
(class_statement . (simple_name) @name) @definition.class
(class_statement . (simple_name) (simple_name) @base @reference (#set! space type))
((class_method_definition (simple_name) @name) @definition.method (#set! receiver "$this"))
((class_property_definition (type_literal)? @type (variable) @name) @definition.field (#set! after "$"))
(enum_statement (simple_name) @name) @definition.enum
(enum_member (simple_name) @name) @definition.variant
((command command_name: (command_name) @keyword
  command_elements: (command_elements . (command_argument_sep) . (array_literal_expression) @name))
  @definition.function (#any-of? @keyword "Describe" "Context" "It") (#set! test) (#set! unbound) (#set! private))

(class_method_parameter (type_literal) @type (variable) @name) @local
((assignment_expression (left_assignment_expression) @name value: (_) @value) @local
  (#match? @name "^\\$[A-Za-z0-9_]+\\s*$"))

((type_spec . (type_name . (type_identifier) .) @reference .) (#set! space type))
(type_literal (type_spec) @value) @same
((invokation_expression . (type_literal) @object @type . (member_name) @_new) @instance @call
  (#match? @_new "(?i)^new$"))
((invokation_expression . (_) @object . (member_name (simple_name) @reference)) (#not-match? @reference "(?i)^new$"))
(invokation_expression . (variable) @reference)
(invokation_expression (member_name (simple_name) @object)) @call
((command_name) @reference @object @call (#match? @reference "^[A-Za-z_][^\\\\/]*$"))
