//! A small application for each language of templates and each framework's models, with all of its edges.

macro_rules! applications {
    ($($name:ident)*) => {$(
        #[test]
        fn $name() {
            let expected = expect_test::expect_file![concat!(stringify!($name), ".edges")];
            crate::fixture::check_listed(include_str!(concat!(stringify!($name), ".txt")), &expected);
        }
    )*};
}

applications! {
    astro blade django_models django_settings django_templates nestjs no_framework rails_models
    rails_views razor thymeleaf
}
