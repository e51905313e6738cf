(comment) @comment
(string) @string

((import path: (_) @import @glob) @statement (#set! public))
((package (full_ident) @name) @definition.module (#set! space other))

((message (message_name) @name) @definition.struct (#set! open))
(enum (enum_name) @name) @definition.enum
((enum_field . (identifier) @name) @definition.variant (#set! space other))
([(field (identifier) @name) (map_field (identifier) @name) (oneof_field (identifier) @name)] @definition.field
  (#set! space other))
(service (service_name) @name) @definition.interface
((rpc (rpc_name) @name) @definition.method (#set! declaration) (#set! space other))

; A package's names are in lower case, and the imports bring in what it holds.
((message_or_enum_type (identifier) @reference) (#match? @reference "^[A-Z]") (#set! space type))
