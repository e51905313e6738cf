//! The parts of Dart's grammar that the walker reads.

crate::grammar::vocabulary! {
    nodes {
        ADDITIVE = "additive_expression", ANNOTATION = "annotation", ARGUMENTS = "arguments",
        ASSIGNABLE = "assignable_expression", ASSIGNMENT = "assignment_expression", AWAIT = "await_expression",
        BITWISE_AND = "bitwise_and_expression", BITWISE_OR = "bitwise_or_expression", BITWISE_XOR = "bitwise_xor_expression",
        MULTIPLICATIVE = "multiplicative_expression", RELATIONAL = "relational_expression", SHIFT = "shift_expression",
        BLOCK = "block", CALL = "call_expression", CASCADE = "cascade", CASCADE_CALL = "cascade_call_expression",
        CASCADE_MEMBER = "cascade_member_expression", CASCADE_NULL_AWARE = "cascade_null_aware_member_expression",
        CASCADE_SELECTOR = "cascade_selector", CAST = "type_cast_expression", CATCH = "catch_clause",
        CLASS = "class_declaration", COMBINATOR = "combinator", CONDITIONAL = "conditional_expression",
        CONST_OBJECT = "const_object_expression", CONSTANT_CONSTRUCTOR = "constant_constructor_signature",
        CONSTANT_PATTERN = "constant_pattern", CONSTANTS = "static_final_declaration_list",
        CONSTRUCTOR = "constructor_signature", CONSTRUCTOR_CALL = "constructor_invocation",
        DOUBLE = "decimal_floating_point_literal", ENUM = "enum_declaration",
        ENUM_ENTRY = "enum_entry", EQUALITY = "equality_expression", EXPORT = "library_export",
        EXTENSION = "extension_declaration", EXTENSION_TYPE = "extension_type_declaration",
        EXTERNAL_FUNCTION = "external_function_declaration", EXTERNAL_GETTER = "external_getter_declaration",
        EXTERNAL_SETTER = "external_setter_declaration", FACTORY = "factory_constructor_signature", FALSE = "false",
        FIELD_INITIALIZER = "field_initializer", FIELD_PARAMETER = "field_formal_parameter", FOR = "for_statement",
        FOR_ELEMENT = "for_element", FUNCTION = "function_declaration", FUNCTION_BODY = "function_body",
        FUNCTION_SIGNATURE = "function_signature", FUNCTION_TYPE = "function_type", GETTER = "getter_declaration",
        GETTER_SIGNATURE = "getter_signature", IDENTIFIER = "identifier", IDENTIFIERS = "identifier_list",
        IF = "if_statement", IF_NULL = "if_null_expression", IMPORT = "import_specification",
        INDEX = "index_expression", INITIALIZED = "initialized_identifier",
        INITIALIZED_LIST = "initialized_identifier_list", INITIALIZER = "initializer_list_entry",
        INITIALIZERS = "initializers", INSTANTIATION = "instantiation_expression", INTEGER = "decimal_integer_literal",
        INTERFACES = "interfaces", INTERPOLATED_NAME = "identifier_dollar_escaped", LABEL = "label",
        LAMBDA = "function_expression", LIBRARY = "library_name", LIST = "list_literal",
        LOCAL = "initialized_variable_declaration", LOCAL_FUNCTION = "local_function_declaration",
        MEMBER = "member_expression", MEMBER_DECLARATION = "member_declaration", METHOD = "method_declaration",
        METHOD_SIGNATURE = "method_signature", MIXIN = "mixin_declaration", MIXIN_APPLICATION = "mixin_application",
        MIXIN_CLASS = "mixin_application_class", MIXINS = "mixins", NAMED_ARGUMENT = "named_argument",
        NEW = "new_expression", NULL = "null_literal", NULL_AWARE_INDEX = "null_aware_index_expression",
        NULL_AWARE_MEMBER = "null_aware_member_expression", OBJECT_PATTERN = "object_pattern",
        OPERATOR_SIGNATURE = "operator_signature", OPTIONAL_PARAMETERS = "optional_formal_parameters",
        PARAMETER = "formal_parameter", PARAMETER_TYPES = "parameter_type_list", PARAMETERS = "formal_parameter_list",
        PART = "part_directive", PART_OF = "part_of_directive", PATTERN_VARIABLES = "pattern_variable_declaration",
        QUALIFIED = "qualified_name", RECORD = "record_literal", RECORD_PATTERN = "record_pattern",
        RECORD_TYPE = "record_type", RECORD_TYPE_FIELD = "record_type_field",
        REDIRECTING_FACTORY = "redirecting_factory_constructor_signature", REDIRECTION = "redirection",
        REPRESENTATION = "extension_type_representation", RETURN = "return_statement", SETTER = "setter_declaration",
        SETTER_SIGNATURE = "setter_signature", SHORTHAND = "static_member_shorthand", STRING = "string_literal",
        SUPER_PARAMETER = "super_formal_parameter", SUPERCLASS = "superclass", SWITCH = "switch_statement",
        SWITCH_ARM = "switch_expression_case", SWITCH_CASE = "switch_statement_case",
        SWITCH_EXPRESSION = "switch_expression", THROW = "throw_expression", TRUE = "true", TRY = "try_statement",
        TYPE = "type", TYPE_ALIAS = "type_alias", TYPE_ARGUMENTS = "type_arguments",
        TYPE_IDENTIFIER = "type_identifier", TYPE_PARAMETERS = "type_parameters", TYPE_TEST = "type_test_expression",
        TYPED_IDENTIFIER = "typed_identifier", VARIABLE_PATTERN = "variable_pattern",
        VARIABLES = "top_level_variable_declaration",
    }
    tokens { OPERATOR = "operator", SUPER = "super", THIS = "this", }
    fields {
        ALIAS = "alias", BODY = "body", CLASS = "class", CONSTRUCTOR = "constructor", DEFAULT = "default_value",
        FUNCTION = "function", NAME = "name", OBJECT = "object", PROPERTY = "property", URI = "uri", VALUE = "value",
    }
    comments ["comment", "documentation_comment", "block_comment", "documentation_block_comment"]
    strings ["string_literal"]
    branches [
        "if_statement", "if_element", "for_statement", "for_element", "while_statement", "do_statement",
        "switch_statement_case", "switch_expression_case", "catch_clause", "conditional_expression", "&&", "||", "??",
    ]
}
