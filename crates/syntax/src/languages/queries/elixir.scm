(comment) @comment
[(string) (charlist) (sigil)] @string
[(stab_clause) "&&" "||" "and" "or"] @branch
((call target: (identifier) @branch) (#any-of? @branch "if" "unless" "for" "with"))

; Definitions

((call target: (identifier) @_def (arguments . (alias) @name)) @definition.module
  (#any-of? @_def "defmodule" "defprotocol") (#set! dotted))
((call target: (identifier) @_def (arguments . (alias) @name)) @container (#eq? @_def "defimpl") (#set! open))

((call target: (identifier) @_def
  (arguments . [
    (identifier) @name
    (call target: (identifier) @name (arguments) @parameters)
    (binary_operator left: (identifier) @name operator: "when")
    (binary_operator left: (call target: (identifier) @name (arguments) @parameters) operator: "when")
  ])) @definition.function
  (#any-of? @_def "def" "defp" "defdelegate" "defn" "defnp") (#not-eq? @name "unquote") (#set! clause))
((call target: (identifier) @_def
  (arguments . [
    (identifier) @name
    (call target: (identifier) @name (arguments) @parameters)
    (binary_operator left: (call target: (identifier) @name (arguments) @parameters) operator: "when")
  ])) @definition.macro
  (#any-of? @_def "defmacro" "defmacrop" "defguard" "defguardp") (#not-eq? @name "unquote")
  (#set! clause) (#set! space value))
((call target: (identifier) @_def
  (arguments . [
    (binary_operator operator: _ @name)
    (unary_operator operator: _ @name)
    (binary_operator left: (binary_operator operator: _ @name) operator: "when")
  ])) @definition.function
  (#any-of? @_def "def" "defmacro") (#not-eq? @name "when") (#set! clause))
(call target: (identifier) @_def
  (arguments . [
    (identifier) @name
    (call target: (identifier) @name)
    (binary_operator left: [(identifier) @name (call target: (identifier) @name)] operator: "when")
  ])
  (#any-of? @_def "defp" "defmacrop" "defguardp" "defnp") (#set! private))
(binary_operator operator: "\\\\") @optional

((call target: (identifier) @keyword (arguments . (string) @name) (do_block)) @definition.function
  (#any-of? @keyword "test" "describe" "property") (#set! test) (#set! unbound))

; Attributes

((unary_operator operator: "@" operand: (call target: (identifier) @_type
  (arguments . (binary_operator left: [(identifier) @name (call target: (identifier) @name)])))) @definition.type @types
  (#any-of? @_type "type" "typep" "opaque"))
((unary_operator operator: "@" operand: (call target: (identifier) @_callback
  (arguments . [
    (binary_operator left: [(identifier) @name (call target: (identifier) @name)] operator: "::")
    (binary_operator left: (binary_operator left: (call target: (identifier) @name)) operator: "when")
  ]))) @definition.function @types
  (#any-of? @_callback "callback" "macrocallback") (#set! declaration) (#set! space macro))
((unary_operator operator: "@" operand: (call target: (identifier) @_doc)) @preamble @doc
  (#any-of? @_doc "doc" "typedoc"))
((unary_operator operator: "@" operand: (call target: (identifier) @_note)) @preamble @types
  (#any-of? @_note "spec" "impl" "deprecated" "tag" "dialyzer"))
(call (arguments . (alias) @name) (do_block . (unary_operator operand: (call target: (identifier) @_doc)) @doc)
  (#eq? @_doc "moduledoc"))
(unary_operator operator: "@" operand: (call target: (identifier) @ignored))
((unary_operator operator: "@" operand: (call target: (identifier) @name)) @definition.constant
  (#not-match? @name "doc$|^(typep?|opaque|(macro|optional_)?callbacks?|spec|impl|deprecated|.*tag|dialyzer)$")
  (#not-any-of? @name "behaviour" "compile" "derive" "enforce_keys" "before_compile" "after_compile")
  (#set! private) (#set! space other))
((unary_operator operator: "@" operand: (identifier) @name) @reference (#set! space other))

; Directives

((call target: (identifier) @_directive @ignored)
  (#match? @_directive "^(def(p|n|np|module|protocol|impl|macrop?|guardp?|delegate)?|alias|import|require|use)$"))
(call target: (identifier) @_directive (arguments . (alias) @value @import)
  (#any-of? @_directive "alias" "import" "require" "use"))
(call target: (identifier) @_directive (arguments . (alias) @glob) (#eq? @_directive "import"))
((call target: (identifier) @_directive
  (arguments . (_) @value . (keywords . (pair key: (keyword) @_as value: (alias) @name)))) @alias
  (#any-of? @_directive "alias" "require") (#match? @_as "^as:") (#set! sequential) (#set! space module))
((call target: (identifier) @_directive (arguments . (alias) @value @name .)) @alias
  (#eq? @_directive "alias") (#set! dotted) (#set! sequential) (#set! space module))
((call target: (identifier) @_directive (arguments . (dot left: (_) @object right: (alias) @name) .)) @alias
  (#eq? @_directive "alias") (#set! dotted) (#set! sequential) (#set! space module))
(call target: (identifier) @_directive (arguments . (dot left: (_) @object right: (tuple (alias) @alias)))
  (#eq? @_directive "alias") (#set! dotted) (#set! sequential) (#set! space module))

; Uses

((call target: (identifier) @_form @ignored)
  (#any-of? @_form "if" "unless" "case" "cond" "with" "for" "try" "receive" "quote" "unquote"))
((alias) @reference (#set! dotted) (#set! space module))
((identifier) @this (#eq? @this "__MODULE__"))
((dot left: (atom) @reference) (#set! space module))
((dot left: (_) @object right: (alias) @name) @reference (#set! dotted) (#set! space module))
((dot left: [(alias) (atom) (dot right: (alias))] @object right: (identifier) @name) @reference)
((call target: (dot left: (_) @object right: (identifier) @name) @reference (arguments)))
(call target: (identifier) @reference)
((call target: (_) @object (arguments) @arguments) @call (#set! exact))
((binary_operator operator: "|>" right: (identifier) @reference @object @call @more))
(binary_operator operator: "|>" right: (call) @more)
(call (do_block)) @more
((unary_operator operator: "&"
  operand: (binary_operator
    left: [(identifier) @reference @object (call target: (dot) @object)] operator: "/" right: (integer) @arity)) @call
  (#set! exact))
