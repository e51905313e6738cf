//! The parts of Swift's grammar that the walker reads.

crate::grammar::vocabulary! {
    nodes {
        ADDITIVE = "additive_expression", ARGUMENT = "value_argument", ARGUMENTS = "value_arguments",
        ARRAY = "array_literal", ARRAY_TYPE = "array_type", AS = "as_expression", ASSIGNMENT = "assignment",
        ASSOCIATED_TYPE = "associatedtype_declaration", ATTRIBUTE = "attribute", AVAILABILITY = "availability_condition",
        AWAIT = "await_expression", BINDING = "value_binding_pattern", BITWISE = "bitwise_operation",
        BOOLEAN = "boolean_literal", CALL = "call_expression", CAPTURE = "capture_list_item", CAPTURES = "capture_list",
        CATCH = "catch_block", CLASS = "class_declaration", COALESCING = "nil_coalescing_expression",
        COMPARISON = "comparison_expression", COMPOSITION = "protocol_composition_type",
        COMPUTED = "computed_property", CONJUNCTION = "conjunction_expression", CONSTRAINTS = "type_constraints",
        CONSTRUCTION = "constructor_expression", DEINIT = "deinit_declaration", DICTIONARY_TYPE = "dictionary_type",
        DID_SET = "didset_clause", DIRECTIVE = "directive", DISJUNCTION = "disjunction_expression",
        ENUM_ENTRY = "enum_entry", EQUALITY = "equality_expression", EXISTENTIAL = "existential_type",
        FOR = "for_statement", FUNCTION = "function_declaration", FUNCTION_TYPE = "function_type",
        GETTER = "computed_getter", GUARD = "guard_statement", IDENTIFIER = "simple_identifier", IF = "if_statement",
        IMPORT = "import_declaration", INFIX = "infix_expression", INHERITANCE = "inheritance_specifier",
        INIT = "init_declaration", INTEGER = "integer_literal", LAMBDA = "lambda_literal",
        LAMBDA_PARAMETERS = "lambda_function_type_parameters", LAMBDA_TYPE = "lambda_function_type",
        MACRO = "macro_declaration", METATYPE = "metatype", MODIFIERS = "modifiers",
        MULTILINE_STRING = "multi_line_string_literal", MULTIPLICATIVE = "multiplicative_expression",
        NAVIGATION = "navigation_expression", NIL = "nil_literal", OBSERVERS = "willset_didset_block",
        OPAQUE = "opaque_type", OPTIONAL_TYPE = "optional_type", PARAMETER = "parameter", PATTERN = "pattern",
        PAYLOAD = "enum_type_parameters", POSTFIX = "postfix_expression", PREFIX = "prefix_expression",
        PROPERTY = "property_declaration", PROTOCOL = "protocol_declaration",
        PROTOCOL_FUNCTION = "protocol_function_declaration", PROTOCOL_PROPERTY = "protocol_property_declaration",
        RANGE = "range_expression", REAL = "real_literal", SELF = "self_expression", SETTER = "computed_setter",
        STATEMENTS = "statements", STRING = "line_string_literal", SUBSCRIPT = "subscript_declaration",
        SUPER = "super_expression", SWITCH = "switch_statement", SWITCH_ENTRY = "switch_entry",
        SWITCH_PATTERN = "switch_pattern", TERNARY = "ternary_expression", TRANSFER = "control_transfer_statement",
        TRY = "try_expression", TUPLE = "tuple_expression", TUPLE_ITEM = "tuple_type_item", TUPLE_TYPE = "tuple_type",
        TYPE_ALIAS = "typealias_declaration", TYPE_ANNOTATION = "type_annotation", TYPE_ARGUMENTS = "type_arguments",
        TYPE_IDENTIFIER = "type_identifier", TYPE_PARAMETERS = "type_parameters", USER_TYPE = "user_type",
        WHILE = "while_statement", WILL_SET = "willset_clause",
    }
    tokens { DEINIT_KEYWORD = "deinit", FUNC = "func", INIT_KEYWORD = "init", SUBSCRIPT_KEYWORD = "subscript", }
    fields {
        BODY = "body", COLLECTION = "collection", DEFAULT = "default_value",
        EXTERNAL_NAME = "external_name", NAME = "name", RAW_VALUE = "raw_value", VALUE = "value",
    }
    comments ["comment", "multiline_comment"]
    strings ["line_string_literal", "multi_line_string_literal", "raw_string_literal"]
    branches [
        "if_statement", "guard_statement", "for_statement", "while_statement", "repeat_while_statement",
        "switch_pattern", "catch_block", "ternary_expression", "conjunction_expression", "disjunction_expression",
        "nil_coalescing_expression",
    ]
}
