//! The parts of Kotlin's grammar that the walker reads.

crate::grammar::vocabulary! {
    nodes {
        ANNOTATED = "annotated_expression", ANNOTATION = "annotation", ANONYMOUS_FUNCTION = "anonymous_function",
        ARGUMENT = "value_argument", ARGUMENTS = "value_arguments", AS = "as_expression", ASSIGNMENT = "assignment",
        BASES = "delegation_specifiers", BINARY = "binary_expression", BLOCK = "block", CALL = "call_expression",
        CATCH = "catch_block", CHARACTER = "character_literal", CLASS = "class_declaration", CLASS_BODY = "class_body",
        CLASS_PARAMETERS = "class_parameters", COMPANION = "companion_object", CONSTRAINTS = "type_constraints",
        CONSTRUCTOR = "secondary_constructor", DELEGATE = "property_delegate",
        DELEGATION_CALL = "constructor_delegation_call", DESTRUCTURING = "multi_variable_declaration",
        ENUM_BODY = "enum_class_body", ENUM_ENTRY = "enum_entry", EXPLICIT_DELEGATION = "explicit_delegation",
        FLOAT = "float_literal", FOR = "for_statement", FUNCTION = "function_declaration",
        FUNCTION_BODY = "function_body", FUNCTION_TYPE = "function_type", GETTER = "getter", IDENTIFIER = "identifier",
        IF = "if_expression", IMPORT = "import", INDEX = "index_expression", INFIX = "infix_expression",
        IN = "in_expression", RANGE = "range_expression",
        INVOCATION = "constructor_invocation", IS = "is_expression", LABEL = "label", LABELED = "labeled_expression",
        LAMBDA = "lambda_literal", LAMBDA_PARAMETERS = "lambda_parameters", MODIFIERS = "modifiers",
        MULTILINE_STRING = "multiline_string_literal", NAVIGATION = "navigation_expression",
        NON_NULLABLE_TYPE = "non_nullable_type", NULLABLE_TYPE = "nullable_type", NUMBER = "number_literal",
        OBJECT = "object_declaration", OBJECT_LITERAL = "object_literal", PACKAGE = "package_header",
        PARAMETER = "parameter", PARAMETER_MODIFIERS = "parameter_modifiers",
        PARAMETER_TYPES = "function_type_parameters", PARAMETERS = "function_value_parameters",
        PARENTHESIZED_TYPE = "parenthesized_type", PRIMARY_CONSTRUCTOR = "primary_constructor",
        PROJECTION = "type_projection", PROPERTY = "property_declaration", REFERENCE = "callable_reference",
        RETURN = "return_expression", SETTER = "setter", SPREAD = "spread_expression", STRING = "string_literal",
        SUPER = "super_expression", THIS = "this_expression", THROW = "throw_expression",
        TRAILING_LAMBDA = "annotated_lambda", TRY = "try_expression", TYPE_ALIAS = "type_alias",
        TYPE_ARGUMENTS = "type_arguments", TYPE_PARAMETERS = "type_parameters", TYPE_TEST = "type_test",
        UNARY = "unary_expression", USER_TYPE = "user_type", VARIABLE = "variable_declaration",
        WHEN = "when_expression", WHEN_ENTRY = "when_entry", WHEN_SUBJECT = "when_subject",
    }
    tokens { COMPANION_KEYWORD = "companion", CONSTRUCTOR_KEYWORD = "constructor", }
    fields { CONDITION = "condition", LABEL = "label", LEFT = "left", NAME = "name", RIGHT = "right", }
    comments ["line_comment", "block_comment"]
    strings ["string_literal", "multiline_string_literal"]
    branches [
        "if_expression", "for_statement", "while_statement", "do_while_statement", "when_entry", "catch_block", "&&",
        "||", "?:",
    ]
}
