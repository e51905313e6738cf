[(comment) (haddock)] @comment
(string) @string
[(conditional) (alternative) (guards)] @branch

; Modules. An import always gives a qualifier: the module's name, or the one after `as`.

((header module: (_) @name @definition.module) (#set! header) (#set! dotted))
(export [variable: (variable) @export type: (name) @export operator: (prefix_id) @export] (#set! exported))
(export [variable: (_) type: (_) operator: (_) children: (_)] @ignored)
((module_export module: (_) @glob @reference) (#set! exported) (#set! space module))
(import module: (_) @import) @statement
((import module: (_) @value alias: (_) @name) @alias (#set! space module))
((import module: (_) @value @name !alias) @alias (#set! space module))
((import module: (_) @glob) @_all (#not-match? @_all "\\bqualified\\b") (#match? @_all "^[^(]*$|\\bhiding\\b|\\(\\.\\.\\)"))
((import module: (_) @object names: (import_list [
    (import_name [variable: (_) type: (_) operator: (_)] @alias)
    (import_name children: (children element: [(variable) (constructor)] @alias))
  ])) @_all
  (#not-match? @_all "\\b(qualified|hiding)\\b"))
(import_list) @ignored

; Definitions

[(data_type name: (_) @name) (newtype name: (_) @name)] @definition.struct
[(type_synonym name: (_) @name) (type_family name: (_) @name) (data_family name: (_) @name)] @definition.type
(class name: (_) @name) @definition.interface
(instance name: (_) @base patterns: (type_patterns . (_)) (#set! declaration))
(instance patterns: (type_patterns . (_) @name)) @container
([
  (data_constructor constructor: [(prefix name: (_) @name) (infix operator: (_) @name)])
  (gadt_constructor name: (_) @name)
] @definition.variant (#set! spills) (#set! space constructor))
([(newtype_constructor name: (_) @definition.variant) (record name: (constructor) @definition.variant)]
  (#set! spills) (#set! space constructor))
((field name: (field_name) @name) @definition.field (#set! spills))
(class_declarations (signature [name: (_) @name names: (binding_list name: (_) @name)]) (#set! spills))

(local_binds (bind name: (variable) @name) @definition.variable)
(local_binds (signature name: (_) @ignored))
([(declarations (signature name: (_) @name) @definition.function)
  (declarations (signature names: (binding_list name: (_) @name)) @definition.function)
  (class_declarations (signature name: (_) @name) @definition.function)
  (class_declarations (signature names: (binding_list name: (_) @name)) @definition.function)]
  (#set! declaration) (#set! clause))
(foreign_import signature: (signature name: (_) @name)) @definition.function
([(function name: (_) @name) (bind name: (_) @name)] @definition.function (#set! clause))
((function . (infix operator: [(operator) (infix_id)] @name) @pattern match: (_)) @definition.function (#set! clause))

; Locals

[(lambda) (let_in) (do) (alternative)] @scope
[(patterns) @pattern (alternative pattern: (_) @pattern) (bind pattern: (_) @pattern) (generator pattern: (_) @pattern)]

; Uses

((qualified module: (module) @reference) (#set! space module))
((qualified module: (_) @object id: (name) @name) @reference (#set! space type))
((qualified module: (_) @object id: (constructor) @name) @reference (#set! space constructor))
(qualified module: (_) @object id: (_) @name) @reference
((name) @reference (#set! space type))
([(constructor) (constructor_operator)] @reference (#set! space constructor))
[(signature type: (_) @types) (data_type) @types (newtype) @types (type_synonym) @types (context) @types]
(variable) @reference
((operator) @reference (#not-any-of? @reference "$" "$!" "." "+" "-" "*" "/" "++" "==" "/=" "<" "<=" ">" ">=" "&&" "||"))
[(infix_id (_) @value) (parens expression: (_) @value) (prefix_id (_) @value)] @same
(apply function: [(variable) (qualified)] @object argument: (_)) @call
(infix operator: [(infix_id) (operator) (qualified)] @object @call)
((infix left_operand: [(variable) (qualified)] @object @call operator: (operator) @_apply) (#any-of? @_apply "$" "$!"))
(exp [(variable) (qualified)] @object @call)
