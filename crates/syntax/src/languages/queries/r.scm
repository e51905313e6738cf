(comment) @comment
(string) @string
["if" "for" "while" "repeat" "&&" "||"] @branch

(call function: (identifier) @_load arguments: (arguments . (argument !name value: (_) @import))
  (#any-of? @_load "library" "require" "requireNamespace"))
(call function: (identifier) @_load arguments: (arguments . (argument value: (string) @import @glob))
  (#any-of? @_load "source" "sys.source") (#set! public))

(binary_operator
  lhs: [(identifier) (string)] @name operator: ["<-" "=" "<<-"] rhs: (function_definition)) @definition.function
(binary_operator
  lhs: (extract_operator lhs: (identifier) @object rhs: (_) @name)
  operator: ["<-" "="] rhs: (function_definition)) @definition.function
((binary_operator lhs: (identifier) @name operator: ["<-" "="] rhs: (call function: (_) @_maker)) @definition.class
  (#match? @_maker "(^|:)(R6Class|setRefClass|setClass|new_class|ggproto)$") (#set! space value))
(argument name: (identifier) @_role value: (identifier) @base (#eq? @_role "inherit"))
(program (call function: (identifier) @_maker arguments: (arguments . (argument value: (string) @name)))
  @definition.class (#any-of? @_maker "setClass" "setRefClass"))
((call function: (identifier) @_maker arguments: (arguments . (argument value: (string) @name))) @definition.function
  (#eq? @_maker "setGeneric"))
((call function: (identifier) @_maker arguments: (arguments . (argument value: (string) @name))) @definition.method
  (#eq? @_maker "setMethod") (#set! space other))
((call function: (identifier) @keyword arguments: (arguments . (argument value: (string) @name))) @definition.function
  (#any-of? @keyword "test_that" "describe" "it") (#set! test) (#set! unbound) (#set! private))
(call function: (identifier) @_list
  arguments: (arguments (argument name: (identifier) @name value: (function_definition)) @definition.function)
  (#any-of? @_list "list" "ggproto") (#set! unbound) (#set! receiver self))
(program (binary_operator lhs: (identifier) @name operator: ["<-" "="]) @definition.variable)

; A call passes over the variables that hold no function, so those are in a namespace of their own.
(function_definition) @scope
(parameter name: (identifier) @local)
((binary_operator lhs: (identifier) @name operator: ["<-" "="]) @local (#set! space type))
((for_statement variable: (_) @local) (#set! space type))

(argument name: (_) @ignored)
((namespace_operator lhs: (_) @reference) (#set! space module))
(namespace_operator lhs: (_) @object rhs: (_) @name) @reference
(call function: (extract_operator lhs: (_) @object rhs: (_) @name) @reference)
(call function: (identifier) @reference)
(extract_operator rhs: (_) @ignored)
((identifier) @reference (#set! space any))
(call function: (_) @object) @call
((binary_operator operator: "special" @reference @object) @call)
