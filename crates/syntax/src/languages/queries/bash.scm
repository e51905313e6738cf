(comment) @comment
[(string) (raw_string) (ansi_c_string) (heredoc_body)] @string
["if" "elif" "for" "while" "until" "&&" "||" (case_item)] @branch

((function_definition name: (word) @name) @definition.function (#set! global))
(program (variable_assignment name: (variable_name) @name) @definition.variable (#set! space other))
(program
  (declaration_command "readonly" (variable_assignment name: (variable_name) @name)) @definition.constant
  (#set! space other))
(program
  (declaration_command (variable_assignment name: (variable_name) @name)) @definition.variable
  (#set! space other))

(declaration_command
  ["local" "declare" "typeset"]
  [(variable_assignment name: (variable_name) @name) (variable_name) @name] @local
  (#set! space other))

(command name: (command_name) @_source . argument: (_) @import @glob
  (#any-of? @_source "." "source") (#set! public))
((command_name (word) @reference @object) @call
  (#match? @reference "^[A-Za-z_][^/]*$") (#not-any-of? @reference "return" "exit" "shift" "break" "continue" "source"))
((command name: (command_name) @_trap . argument: (word) @reference) (#eq? @_trap "trap"))

; Variables in lower case are as a rule set where they are used.
((variable_name) @reference (#match? @reference "^[A-Z]") (#set! space other))
