//! What the nodes of the grammars mean as terms. Most grammars agree on their names.

/// How a node is read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    /// Its only child, or a block of them.
    Plain,
    Skipped,
    First,
    /// Compilers write `(0, f)` for `f`.
    Last,
    Name,
    Text,
    Hole,
    Regex,
    Binary,
    Member,
    Call,
    Arguments,
    Index,
    Include,
    Pair,
    List,
    Assign,
    Export,
    Return,
    Each,
    Choice,
    Function,
    Parameters,
    Class,
    Decorator,
    /// It holds decorators, among other things.
    Modifiers,
}

/// A [`Vocabulary`](crate::grammar::Vocabulary) lists the nodes for which its grammar differs.
const SHAPES: &[(Shape, &str)] = &[
    (
        Shape::Skipped,
        "import_declaration import_from_statement import_statement interpolation_brace macro_invocation
        namespace_use_declaration optional_chain package_declaration self_parameter type_alias_declaration
        type_annotation type_argument_list type_arguments type_parameter_list type_parameters using_directive
        accessibility_modifier modifier visibility_modifier mutable_specifier binding_pattern_kind",
    ),
    (Shape::First, "as_expression satisfies_expression"),
    (
        Shape::Name,
        "boolean boolean_literal constant crate false field_identifier identifier implicit_parameter instance_variable
        name package_identifier private_property_identifier property_identifier relative_scope self
        shorthand_property_identifier shorthand_property_identifier_pattern super this this_expression true
        type_identifier variable_name",
    ),
    (
        Shape::Text,
        "bare_string bare_symbol delimited_symbol encapsed_string hash_key_symbol interpolated_string_expression
        interpreted_string_literal raw_string_literal simple_symbol string string_literal template_string
        verbatim_string_literal",
    ),
    (Shape::Last, "sequence_expression"),
    (Shape::Hole, "interpolation template_substitution"),
    (Shape::Regex, "regex"),
    (Shape::Binary, "binary binary_expression binary_operator concatenated_string"),
    (
        Shape::Member,
        "class_constant_access_expression field_access field_expression member_access_expression member_expression
        method_reference navigation_expression nested_identifier nullsafe_member_access_expression qualified_name
        qualified_type scope_resolution scoped_identifier scoped_type_identifier selector_expression",
    ),
    (
        Shape::Call,
        "call call_expression composite_literal constructor_invocation function_call_expression invocation_expression
        member_call_expression method_invocation new_expression nullsafe_member_call_expression
        object_creation_expression scoped_call_expression",
    ),
    (
        Shape::Arguments,
        "annotation_argument_list argument_list arguments attribute_argument_list literal_value token_tree
        value_arguments",
    ),
    (Shape::Index, "element_access_expression element_reference index_expression subscript subscript_expression"),
    (Shape::Include, "include_expression include_once_expression require_expression require_once_expression"),
    (
        Shape::Pair,
        "argument array_element_initializer attribute_argument element_value_pair enum_assignment keyed_element
        keyword_argument pair value_argument",
    ),
    (
        Shape::List,
        "array array_creation_expression array_expression array_pattern base_clause base_list class_heritage
        class_interface_clause collection_literal delegation_specifiers dictionary element_value_array_initializer
        extends_clause extends_interfaces hash implements_clause initializer_expression list object object_pattern
        pattern_list set string_array super_interfaces superclass symbol_array tuple tuple_expression tuple_pattern
        type_list",
    ),
    (
        Shape::Assign,
        "assignment assignment_expression assignment_statement augmented_assignment augmented_assignment_expression
        const_element const_item const_spec field_definition let_declaration operator_assignment property_declaration
        property_element public_field_definition short_var_declaration static_item var_spec variable_declarator",
    ),
    (Shape::Export, "export_statement"),
    (Shape::Return, "return return_expression return_statement"),
    (
        Shape::Each,
        "enhanced_for_statement for for_expression for_in_statement for_statement foreach_statement range_clause",
    ),
    (
        Shape::Choice,
        "case conditional conditional_expression expression_switch_statement if if_expression if_modifier if_statement
        match_expression match_statement switch_statement ternary_expression unless unless_modifier when_expression",
    ),
    (
        Shape::Function,
        "anonymous_function arrow_function closure_expression constructor_declaration do_block func_literal
        function_declaration function_definition function_expression function_item lambda lambda_expression
        lambda_literal local_function_statement method method_declaration method_definition singleton_method",
    ),
    (
        Shape::Parameters,
        "block_parameters closure_parameters formal_parameters function_value_parameters inferred_parameters
        lambda_parameters method_parameters parameter_list parameters",
    ),
    (
        Shape::Class,
        "abstract_class_declaration class class_declaration class_definition enum_declaration interface_declaration
        object_declaration record_declaration trait_declaration",
    ),
    (Shape::Decorator, "annotation attribute decorator marker_annotation"),
    (Shape::Modifiers, "attribute_group attribute_item attribute_list modifiers"),
];

impl Shape {
    pub fn of(node: &str) -> Self {
        static BY_NODE: std::sync::LazyLock<rustc_hash::FxHashMap<&str, Shape>> = std::sync::LazyLock::new(|| {
            SHAPES.iter().flat_map(|&(shape, nodes)| nodes.split_whitespace().map(move |node| (node, shape))).collect()
        });
        BY_NODE.get(node).copied().unwrap_or(Self::Plain)
    }
}
