//! The parts of C's grammar that the walker reads.

crate::grammar::vocabulary! {
    nodes {
        ARRAY_DECLARATOR = "array_declarator",
        ABSTRACT_ARRAY_DECLARATOR = "abstract_array_declarator",
        ABSTRACT_FUNCTION_DECLARATOR = "abstract_function_declarator",
        ASSIGNMENT = "assignment_expression",
        BINARY = "binary_expression",
        BLOCK = "compound_statement",
        CALL = "call_expression",
        CAST = "cast_expression",
        COMMA = "comma_expression",
        COMPOUND_LITERAL = "compound_literal_expression",
        CONDITIONAL = "conditional_expression",
        DECLARATION = "declaration",
        ENUM = "enum_specifier",
        ENUMERATOR = "enumerator",
        FIELD_DECLARATION = "field_declaration",
        FIELD_DESIGNATOR = "field_designator",
        FIELD_EXPRESSION = "field_expression",
        FIELD_IDENTIFIER = "field_identifier",
        FOR = "for_statement",
        FUNCTION = "function_definition",
        FUNCTION_DECLARATOR = "function_declarator",
        IDENTIFIER = "identifier",
        INIT_DECLARATOR = "init_declarator",
        INITIALIZER_LIST = "initializer_list",
        INITIALIZER_PAIR = "initializer_pair",
        PARAMETER = "parameter_declaration",
        PARENTHESIZED = "parenthesized_expression",
        PARENTHESIZED_DECLARATOR = "parenthesized_declarator",
        POINTER = "pointer_expression",
        POINTER_DECLARATOR = "pointer_declarator",
        PRIMITIVE_TYPE = "primitive_type",
        QUALIFIER = "type_qualifier",
        STORAGE_CLASS = "storage_class_specifier",
        STRUCT = "struct_specifier",
        SUBSCRIPT = "subscript_expression",
        TYPE_DESCRIPTOR = "type_descriptor",
        TYPE_IDENTIFIER = "type_identifier",
        TYPEDEF = "type_definition",
        UNION = "union_specifier",
        UPDATE = "update_expression",
    }
    tokens {}
    fields {
        ARGUMENT = "argument",
        ARGUMENTS = "arguments",
        BODY = "body",
        DECLARATOR = "declarator",
        DESIGNATOR = "designator",
        FIELD = "field",
        FUNCTION = "function",
        NAME = "name",
        PARAMETERS = "parameters",
        SIZE = "size",
        TYPE = "type",
        VALUE = "value",
    }
    comments []
    strings []
    branches [
        "&&", "||", "case", "conditional_expression", "do_statement", "for_statement", "if_statement", "while_statement",
    ]
}
