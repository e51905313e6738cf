(comment) @comment
(string) @string
["if" "elseif" "for" "while" "until" "and" "or"] @branch

; Modules

((function_call name: (identifier) @_require @ignored arguments: (arguments . (string content: (_) @module))) @import
  (#any-of? @_require "require" "dofile"))
((variable_declaration
  (assignment_statement (variable_list . name: (_) @name) (expression_list . value: (_) @value))) @alias
  (#match? @value "^require\\b") (#set! sequential))
; Modules keep what they borrow in locals, as in `local type, insert = type, table.insert`.
(chunk (variable_declaration (assignment_statement
  (variable_list . name: (_) @name) (expression_list . value: (dot_index_expression) @value))) @alias
  (#set! sequential))
(chunk (variable_declaration (assignment_statement
  (variable_list . name: (_) . name: (_) @name) (expression_list . value: (_) . value: (dot_index_expression) @value)))
  @alias (#set! sequential))
(chunk (variable_declaration (assignment_statement
  (variable_list name: (_) @name) (expression_list value: [(identifier) @_same (dot_index_expression field: (_) @_same)] @value)))
  @alias (#eq? @name @_same) (#set! sequential))
(chunk (return_statement (expression_list . (identifier) @glob)) (#set! exported))
(chunk (return_statement (expression_list (function_call arguments: (arguments . (identifier) @glob))))
  (#set! exported))
(chunk (return_statement (expression_list (table_constructor
  (field name: (identifier) @name value: [(identifier) (dot_index_expression)] @value) @alias)))
  (#set! exported))
(chunk (return_statement (expression_list (table_constructor (field name: (identifier) @name)))) (#set! exported))

; Definitions

((function_declaration "local" name: (identifier) @name) @definition.function @recursive
  (#set! private) (#set! sequential))
((function_declaration . "function" name: (identifier) @name) @definition.function (#set! global))
(function_declaration name: (dot_index_expression table: (_) @object field: (_) @name)) @definition.function
((function_declaration name: (method_index_expression table: (_) @object method: (_) @name)) @definition.method
  (#set! receiver self))

((variable_declaration
  (assignment_statement (variable_list . name: (_) @name) (expression_list . value: (function_definition))))
  @definition.function (#set! private) (#set! sequential))
((variable_declaration
  (assignment_statement (variable_list . name: (_) @name) (expression_list . value: (table_constructor))))
  @definition.variable (#set! private) (#set! sequential) (#set! table))
((variable_declaration
  (assignment_statement (variable_list . name: (_) @name .) (expression_list . value: (_) @value)))
  @definition.variable (#set! private) (#set! sequential))
((variable_declaration [(variable_list name: (_) @name) (assignment_statement (variable_list name: (_) @name))])
  @definition.variable (#set! private) (#set! sequential))

((assignment_statement (variable_list . name: (identifier) @name) (expression_list . value: (function_definition)))
  @definition.function (#set! global))
(assignment_statement
  (variable_list . name: [
    (dot_index_expression table: (_) @object field: (_) @name)
    (bracket_index_expression table: (_) @object field: (string) @name)
  ])
  (expression_list . value: (function_definition))) @definition.function
(chunk (assignment_statement
  (variable_list . name: [(identifier) @name (dot_index_expression table: (_) @object field: (_) @name)])
  (expression_list . value: (table_constructor))) @definition.variable
  (#set! table))
(chunk (assignment_statement
  (variable_list . name: [(identifier) @name (dot_index_expression table: (_) @object field: (_) @name)])
  (expression_list . value: (_) @value)) @definition.variable)
((field name: [(identifier) (string)] @name value: (function_definition)) @definition.function (#set! unbound))

; Locals

[(block) (for_statement) (function_definition)] @scope
[(arguments (table_constructor) @scope) (field value: (table_constructor) @scope)]
(parameters name: (_) @local)
(for_generic_clause (variable_list name: (_) @local))
(for_numeric_clause name: (_) @local)

; Uses

(field . name: (identifier) @ignored)
(dot_index_expression table: (_) @object field: (_) @name) @reference
(method_index_expression table: (_) @object method: (_) @name) @reference
(identifier) @reference
(parenthesized_expression (_) @value) @same
(function_call name: (_) @object) @call
