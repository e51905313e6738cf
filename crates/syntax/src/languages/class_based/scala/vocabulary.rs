//! The parts of Scala's grammar that the walker reads.

crate::grammar::vocabulary! {
    nodes {
        ANNOTATED_TYPE = "annotated_type", ANNOTATION = "annotation", APPLIED_CONSTRUCTOR = "applied_constructor_type",
        ARGUMENTS = "arguments", ARROW_RENAMED = "arrow_renamed_identifier", AS_RENAMED = "as_renamed_identifier",
        ASCRIPTION = "ascription_expression", ASSIGNMENT = "assignment_expression", BINDINGS = "bindings",
        BLOCK = "block", BOOLEAN = "boolean_literal", CALL = "call_expression", CAPTURE_PATTERN = "capture_pattern",
        CASE = "case_clause", CASE_BLOCK = "case_block", CATCH = "catch_clause", CHARACTER = "character_literal",
        CLASS = "class_definition", CLASS_PATTERN = "case_class_pattern", COLON_ARGUMENT = "colon_argument",
        COMPOUND_TYPE = "compound_type", END_MARKER = "end_marker", ENUM = "enum_definition",
        ENUMERATOR = "enumerator", EXPORT = "export_declaration", EXTENSION = "extension_definition",
        FIELD = "field_expression", FLOAT = "floating_point_literal", FOR = "for_expression",
        FULL_ENUM_CASE = "full_enum_case", FUNCTION = "function_definition",
        FUNCTION_DECLARATION = "function_declaration", FUNCTION_TYPE = "function_type",
        GENERIC_FUNCTION = "generic_function", GENERIC_TYPE = "generic_type", GIVEN = "given_definition",
        GUARD = "guard", IDENTIFIER = "identifier", IDENTIFIERS = "identifiers", IF = "if_expression",
        IMPORT = "import_declaration", INDENTED_BLOCK = "indented_block", INDENTED_CASES = "indented_cases",
        INFIX = "infix_expression", INFIX_PATTERN = "infix_pattern", INSTANCE = "instance_expression",
        INTEGER = "integer_literal", INTERPOLATED = "interpolated_string_expression", LAMBDA = "lambda_expression",
        MATCH = "match_expression", MODIFIERS = "modifiers", NULL = "null_literal", OBJECT = "object_definition",
        OPERATOR = "operator_identifier", PACKAGE = "package_clause", PACKAGE_OBJECT = "package_object",
        PARAMETERS = "parameters", POSTFIX = "postfix_expression", PROJECTED_TYPE = "projected_type",
        REPEATED_TYPE = "repeated_parameter_type", RETURN = "return_expression", SELECTORS = "namespace_selectors",
        SELF_TYPE = "self_type", SIMPLE_ENUM_CASE = "simple_enum_case", SINGLETON_TYPE = "singleton_type",
        STABLE = "stable_identifier", STABLE_TYPE = "stable_type_identifier", STRING = "string",
        TEMPLATE = "template_body", THROW = "throw_expression", TRAIT = "trait_definition", TRY = "try_expression",
        TUPLE = "tuple_expression", TUPLE_PATTERN = "tuple_pattern", TUPLE_TYPE = "tuple_type",
        TYPE_DEFINITION = "type_definition", TYPE_IDENTIFIER = "type_identifier", TYPE_PARAMETERS = "type_parameters",
        TYPED_PATTERN = "typed_pattern", UPPER_BOUND = "upper_bound", VAL = "val_definition",
        VAL_DECLARATION = "val_declaration", VAR = "var_definition", VAR_DECLARATION = "var_declaration",
        VARARG = "vararg", WILDCARD = "wildcard", WILDCARD_IMPORT = "namespace_wildcard",
        WITH_TEMPLATE = "with_template_body",
    }
    tokens {}
    fields {
        ALIAS = "alias", ARGUMENTS = "arguments", BODY = "body", CLASS_PARAMETERS = "class_parameters",
        CONDITION = "condition", DEFAULT = "default_value", EXTEND = "extend", FIELD = "field", FUNCTION = "function",
        LAMBDA_START = "lambda_start", LEFT = "left", NAME = "name", OPERATOR = "operator",
        PARAMETER_TYPES = "parameter_types", PARAMETERS = "parameters", PATH = "path", PATTERN = "pattern",
        RETURN_TYPE = "return_type", RIGHT = "right", TYPE = "type", TYPE_ARGUMENTS = "type_arguments", VALUE = "value",
    }
    comments ["comment", "block_comment"]
    strings ["string", "interpolated_string"]
    branches ["if_expression", "for_expression", "while_expression", "do_while_expression", "case_clause", "guard"]
    leaves ["string", "modifiers", "end_marker"]
}
