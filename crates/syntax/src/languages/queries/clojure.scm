(comment) @comment
[(str_lit) (regex_lit)] @string
((list_lit . value: (sym_lit) @branch)
  (#any-of? @branch "if" "if-not" "if-let" "if-some" "when" "when-not" "when-let" "when-some" "cond" "condp" "case"
    "and" "or" "for" "doseq" "loop" "catch"))
[(quoting_lit) (dis_expr) (meta_lit)] @ignored
((list_lit . value: (sym_lit) @_form) @ignored (#eq? @_form "comment"))

; Namespaces

((list_lit . value: (sym_lit) @_ns . value: (sym_lit name: (_) @name)) @definition.module
  (#eq? @_ns "ns") (#set! header) (#set! dotted))
((list_lit . value: (kwd_lit) @_clause) @ignored
  (#any-of? @_clause ":require" ":require-macros" ":use" ":import" ":refer-clojure" ":gen-class"))
(list_lit . value: (kwd_lit) @_clause value: [(sym_lit) @import (vec_lit . value: (sym_lit) @import)]
  (#any-of? @_clause ":require" ":require-macros" ":use"))
(list_lit . value: (kwd_lit) @_clause value: [(sym_lit) @glob (vec_lit . value: (sym_lit) @glob)]
  (#eq? @_clause ":use"))
(vec_lit . value: (sym_lit) @value value: (kwd_lit) @_as . value: (sym_lit) @alias
  (#eq? @_as ":as") (#set! space module))
(vec_lit . value: (sym_lit) @object value: (kwd_lit) @_refer . value: (vec_lit value: (sym_lit) @alias)
  (#any-of? @_refer ":refer" ":refer-macros") (#set! space value))
(vec_lit . value: (sym_lit) @glob value: (kwd_lit) @_refer . value: (kwd_lit) @_all
  (#eq? @_refer ":refer") (#eq? @_all ":all"))

; Definitions

((list_lit . value: (sym_lit) @_def . value: (sym_lit name: (_) @name)) @definition.function
  (#match? @_def "^([a-z]+/)?(defn-?|defmulti)$") (#set! global))
((list_lit . value: (sym_lit) @_def . value: (sym_lit name: (_) @name)) @definition.macro
  (#eq? @_def "defmacro") (#set! space value) (#set! global))
((list_lit . value: (sym_lit) @_def . value: (sym_lit name: (_) @name)) @definition.function
  (#match? @_def "^([a-z]+/)?deftest$") (#set! test))
((list_lit . value: (sym_lit) @_def . value: (sym_lit name: (_) @name)) @definition.variable
  (#any-of? @_def "def" "defonce") (#set! global))
((list_lit . value: (sym_lit) @_def . value: (sym_lit name: (_) @name)) @definition.interface
  (#any-of? @_def "defprotocol" "definterface") (#set! space value))
((list_lit . value: (sym_lit) @_def . value: (sym_lit name: (_) @name)) @definition.class
  (#any-of? @_def "defrecord" "deftype") (#set! space value))
((list_lit . value: (sym_lit) @_def . value: (sym_lit) @name) @container
  (#any-of? @_def "extend-type" "extend-protocol" "reify"))
(list_lit . value: (sym_lit) @_def value: (list_lit . value: (sym_lit name: (_) @name)) @definition.method
  (#any-of? @_def "defprotocol" "definterface") (#set! declaration) (#set! spills))
(list_lit . value: (sym_lit) @_def value: (list_lit . value: (sym_lit name: (_) @name)) @definition.method
  (#any-of? @_def "defrecord" "deftype" "extend-type" "extend-protocol" "reify"))
(list_lit . value: (sym_lit) @_def . value: (sym_lit) value: (sym_lit) @base
  (#any-of? @_def "defrecord" "deftype" "extend-type") (#set! declaration))
(list_lit . value: (sym_lit) @_def . value: (sym_lit) @base
  (#any-of? @_def "extend-protocol" "reify") (#set! declaration))

(list_lit . value: (sym_lit) @_def . value: (sym_lit name: (_) @name) . value: (str_lit) @doc . value: (_)
  (#match? @_def "^(def|ns$)"))
(list_lit . value: (sym_lit) @_def . value: (sym_lit name: (_) @name) (#eq? @_def "defn-") (#set! private))
(sym_lit meta: (_) @_meta name: (_) @name (#match? @_meta ":private") (#set! private))

; Locals

((list_lit . value: (sym_lit) @_form) @scope
  (#any-of? @_form "fn" "defmethod" "let" "loop" "for" "doseq" "dotimes" "with-open" "if-let" "when-let" "if-some"
    "when-some"))
(list_lit . value: (vec_lit)) @scope
(list_lit . value: (sym_lit) @_form value: (vec_lit) @pattern
  (#match? @_form "^(fn|defn-?|defmacro|defmethod|defrecord|deftype)$"))
(list_lit . value: (vec_lit) @pattern . value: (_))
(list_lit . value: (sym_lit) @_form value: (list_lit . value: (sym_lit) . value: (vec_lit) @pattern)
  (#any-of? @_form "defprotocol" "defrecord" "deftype" "extend-type" "extend-protocol" "reify"))
(list_lit . value: (sym_lit) @_form . value: (vec_lit) @bindings
  (#any-of? @_form "let" "loop" "for" "doseq" "dotimes" "with-open" "if-let" "when-let" "if-some" "when-some"))

; Uses

((sym_ns) @reference (#set! space module))
((sym_lit namespace: (_) @object name: (_) @name) @reference)
((sym_lit !namespace name: (_) @name) @reference (#not-match? @name "^[.%&]|[.]$|^(ns|def|defn-?|fn|let|if|do|loop|recur|try|catch)$"))
(list_lit . value: (sym_lit) @object @call)
