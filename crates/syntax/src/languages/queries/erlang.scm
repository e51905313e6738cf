(comment) @comment
(string) @string
[(cr_clause) (if_clause) (catch_clause) "andalso" "orelse"] @branch

((module_attribute name: (_) @name) @definition.module (#set! header))
(export_attribute (fa fun: (_) @export))
(import_attribute module: (_) @import) @statement
(import_attribute module: (_) @object (fa fun: (_) @alias) (#set! space value))
(behaviour_attribute name: (_) @import)
([(pp_include file: (_) @import @glob) (pp_include_lib file: (_) @import @glob)] @statement (#set! public))

((fun_decl clause: (function_clause name: (atom) @name args: (_) @parameters)) @definition.function (#set! clause))
(pp_define lhs: (macro_lhs name: (_) @name)) @definition.macro
((record_decl name: (_) @name) @definition.struct (#set! space other))
(record_decl (record_field name: (_) @name) @definition.field)
[(type_alias name: (type_name name: (_) @name)) (opaque name: (type_name name: (_) @name))] @definition.type @types
((callback fun: (_) @name) @definition.function @types (#set! declaration) (#set! space other))
(spec) @preamble @types
(field_type) @types

([(remote_module module: (atom) @reference) (module name: (atom) @reference)] (#set! space module))
((macro_call_expr name: (_) @_name) @this (#eq? @_name "MODULE"))
((macro_call_expr name: (_) @reference) (#not-eq? @reference "MODULE") (#set! space macro))
(macro_call_expr name: (_) @object args: (_)) @call
((record_name name: (atom) @name) @reference (#set! space other))
(record_field_expr name: (_) @object field: (record_field_name name: (_) @reference))
(remote module: (remote_module module: (_) @object) fun: (call expr: (atom) @reference))
(external_fun module: (module name: (_) @object) fun: (atom) @reference)
(call expr: (atom) @reference)
(internal_fun fun: (atom) @reference)
((call expr: (_) @object args: (_) @arguments) @call (#set! exact))
((internal_fun fun: (_) @object arity: (arity value: (_) @arity)) @call (#set! exact))
(external_fun fun: (_) @object arity: (arity value: (_) @arity)) @call
