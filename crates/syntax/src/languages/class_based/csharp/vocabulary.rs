//! The parts of C#'s grammar that the walker reads.

crate::grammar::vocabulary! {
    nodes {
        ACCESSOR = "accessor_declaration", ALIAS_QUALIFIED = "alias_qualified_name",
        ANONYMOUS_METHOD = "anonymous_method_expression", ANONYMOUS_OBJECT = "anonymous_object_creation_expression",
        ARGUMENT = "argument", ARGUMENTS = "argument_list", ARRAY_CREATION = "array_creation_expression",
        ARRAY_TYPE = "array_type", ARROW = "arrow_expression_clause", AS = "as_expression",
        ASSIGNMENT = "assignment_expression", ATTRIBUTE = "attribute", ATTRIBUTE_ARGUMENT = "attribute_argument",
        ATTRIBUTES = "attribute_list", AWAIT = "await_expression", BASE_CALL = "primary_constructor_base_type",
        BASES = "base_list", BINARY = "binary_expression", BLOCK = "block", BOOLEAN = "boolean_literal",
        CAST = "cast_expression", CATCH = "catch_clause", CATCH_DECLARATION = "catch_declaration",
        CHARACTER = "character_literal", CLASS = "class_declaration", CONDITIONAL = "conditional_expression",
        CONDITIONAL_ACCESS = "conditional_access_expression", CONSTRAINTS = "type_parameter_constraints_clause",
        CONSTRUCTOR = "constructor_declaration", CONSTRUCTOR_INITIALIZER = "constructor_initializer",
        CONVERSION = "conversion_operator_declaration", CREATION = "object_creation_expression",
        DECLARATION_EXPRESSION = "declaration_expression", DECLARATION_PATTERN = "declaration_pattern",
        DECLARATOR = "variable_declarator", DEFAULT = "default_expression", DELEGATE = "delegate_declaration",
        DESIGNATIONS = "parenthesized_variable_designation", DESTRUCTOR = "destructor_declaration",
        ELEMENT_ACCESS = "element_access_expression", ELEMENT_BINDING = "element_binding_expression",
        ENUM = "enum_declaration", ENUM_MEMBER = "enum_member_declaration", EVENT = "event_declaration",
        EVENT_FIELD = "event_field_declaration", EXPLICIT_INTERFACE = "explicit_interface_specifier",
        EXTENSION = "extension_declaration", EXTENSION_BODY = "extension_body", FIELD = "field_declaration",
        FILE_NAMESPACE = "file_scoped_namespace_declaration", FOR = "for_statement", FOR_EACH = "foreach_statement",
        FROM = "from_clause", GENERIC_NAME = "generic_name", IDENTIFIER = "identifier",
        IMPLICIT_ARRAY = "implicit_array_creation_expression",
        IMPLICIT_CREATION = "implicit_object_creation_expression", IMPLICIT_PARAMETER = "implicit_parameter",
        INDEXER = "indexer_declaration", INITIALIZER = "initializer_expression", INTEGER = "integer_literal",
        INTERFACE = "interface_declaration", INTERPOLATED = "interpolated_string_expression",
        INVOCATION = "invocation_expression", IS = "is_expression", IS_PATTERN = "is_pattern_expression",
        LABELED = "labeled_statement", LAMBDA = "lambda_expression", LET = "let_clause",
        LOCAL_FUNCTION = "local_function_statement", MEMBER_ACCESS = "member_access_expression",
        MEMBER_BINDING = "member_binding_expression", METHOD = "method_declaration", MODIFIER = "modifier",
        NAMESPACE = "namespace_declaration", NULL = "null_literal", NULLABLE = "nullable_type",
        OPERATOR = "operator_declaration",
        PARAMETER = "parameter", PARAMETER_LIST = "parameter_list", POSTFIX = "postfix_unary_expression",
        PREDEFINED = "predefined_type", PREFIX = "prefix_unary_expression",
        PROPERTY = "property_declaration", QUALIFIED = "qualified_name", QUERY = "query_expression",
        RAW_STRING = "raw_string_literal", REAL = "real_literal", RECEIVER = "receiver_parameter",
        RECORD = "record_declaration", RECURSIVE_PATTERN = "recursive_pattern", RETURN = "return_statement",
        STRING = "string_literal", STRUCT = "struct_declaration", SUBPATTERN = "subpattern",
        SWITCH = "switch_statement", SWITCH_ARM = "switch_expression_arm", SWITCH_EXPRESSION = "switch_expression",
        THROW = "throw_expression", TUPLE = "tuple_expression", TUPLE_ELEMENT = "tuple_element",
        TUPLE_TYPE = "tuple_type", TYPE_ARGUMENTS = "type_argument_list", TYPE_OF = "typeof_expression",
        TYPE_PARAMETERS = "type_parameter_list", UNION = "union_declaration", USING = "using_directive",
        USING_STATEMENT = "using_statement", VAR_PATTERN = "var_pattern", VARIABLES = "variable_declaration",
        VERBATIM_STRING = "verbatim_string_literal", WITH = "with_expression",
    }
    tokens { BASE = "base", OPERATOR_KEYWORD = "operator", THIS = "this", }
    fields {
        ACCESSORS = "accessors", ARGUMENTS = "arguments", BODY = "body", CONDITION = "condition",
        EXPRESSION = "expression", FUNCTION = "function", LEFT = "left", NAME = "name", PARAMETERS = "parameters",
        RETURNS = "returns", RIGHT = "right", SUBSCRIPT = "subscript",
        TYPE = "type", VALUE = "value",
    }
    comments ["comment", "documentation_comment"]
    strings ["string_literal", "verbatim_string_literal", "raw_string_literal", "interpolated_string_expression"]
    branches [
        "if_statement", "for_statement", "foreach_statement", "while_statement", "do_statement", "case",
        "switch_expression_arm", "catch_clause", "conditional_expression", "&&", "||", "??",
    ]
    leaves ["string_literal", "verbatim_string_literal", "raw_string_literal", "modifier"]
}
