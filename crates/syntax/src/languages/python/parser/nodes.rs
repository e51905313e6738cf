//! The grammar's nodes that the parser makes.

use std::sync::OnceLock;

use heck::ToSnakeCase;

use crate::grammar::{Class, Grammar};

macro_rules! nodes {
    ($($node:ident)*; $($token:ident = $text:literal)*) => {
        /// Each is the grammar's node of the same name, or one of its tokens.
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub(super) enum Node { $($node,)* $($token,)* }

        const NAMED: &[&str] = &[$(stringify!($node)),*];
        const TOKENS: &[&str] = &[$($text),*];
    };
}

nodes! {
    AliasedImport ArgumentList AsPattern AsPatternTarget AssertStatement Assignment Attribute AugmentedAssignment Await
    BinaryOperator Block BooleanOperator BreakStatement Call ClassDefinition ComparisonOperator ConcatenatedString
    ConditionalExpression ConstrainedType ContinueStatement DecoratedDefinition Decorator DefaultParameter
    DeleteStatement Dictionary DictionaryComprehension DictionarySplat DictionarySplatPattern DottedName ElifClause
    Ellipsis ElseClause ExceptClause ExpressionList ExpressionStatement False FinallyClause Float ForInClause
    ForStatement FormatExpression FunctionDefinition FutureImportStatement GeneratorExpression GenericType
    GlobalStatement Identifier IfClause IfStatement ImportFromStatement ImportPrefix ImportStatement Integer
    Interpolation KeywordArgument KeywordSeparator Lambda LambdaParameters List ListComprehension ListPattern ListSplat
    ListSplatPattern Module NamedExpression None NonlocalStatement NotOperator Pair Parameters ParenthesizedExpression
    PassStatement PatternList PositionalSeparator RaiseStatement RelativeImport ReturnStatement Set SetComprehension
    Slice SplatType String Subscript True TryStatement Tuple TuplePattern Type TypeAliasStatement TypeParameter
    TypedDefaultParameter TypedParameter UnaryOperator UnionType WhileStatement WildcardImport WithClause WithItem
    WithStatement Yield;
    And = "and" Async = "async" From = "from" Pipe = "|"
}

/// What each [`Node`] is to the walker.
pub(super) fn classes(grammar: &Grammar) -> &'static [Class] {
    static CLASSES: OnceLock<Vec<Class>> = OnceLock::new();
    CLASSES.get_or_init(|| {
        let class = |name: &str, is_named| grammar.class(grammar.language.id_for_node_kind(name, is_named));
        let named = NAMED.iter().map(|name| class(&name.to_snake_case(), true));
        named.chain(TOKENS.iter().map(|text| class(text, false))).collect()
    })
}

#[test]
fn the_grammar_has_each_node() {
    let language = tree_sitter::Language::new(tree_sitter_python::LANGUAGE);
    for name in NAMED {
        assert_ne!(language.id_for_node_kind(&name.to_snake_case(), true), 0, "{name}");
    }
}
