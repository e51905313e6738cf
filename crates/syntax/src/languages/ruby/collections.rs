//! What the methods of the core library give and pass to their blocks. Any class may have others of their names.

use snapdex_model::facts::{Expr, ExprId, flows};

use super::Walker;
use crate::builder::Exprs;

/// The methods that pass each element of their receiver to a block.
const ITERATORS: &str = "all? any? collect collect! count delete_if detect drop_while each each_pair filter filter_map \
    find find_all find_each find_index flat_map group_by index keep_if map map! max_by min_by none? one? partition \
    reject reject! reverse_each select select! sort_by sort_by! sum take_while to_h uniq";
/// Those that give a collection of the same elements.
const FILTERS: &str = "compact concat drop drop_while each filter find_all flatten merge reject reverse select shuffle \
    sort sort_by take take_while to_a uniq";
/// Those that give one element.
const FINDERS: &str = "at delete_at deq detect find first last max max_by min min_by pop sample shift";
/// Those that add their last argument.
const ADDERS: &str = "add append enq insert prepend push store unshift";

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

/// A call of a method that may be the core library's.
pub(super) struct Call<'c> {
    pub word: &'c str,
    pub object: ExprId,
    pub arguments: &'c [ExprId],
    pub result: ExprId,
}

impl Walker<'_, '_> {
    pub(super) fn presumed(&mut self, value: ExprId) -> ExprId {
        self.b.wrap(Expr::Presumed, value)
    }

    /// What indexing an array or a hash gives.
    pub(super) fn item(&mut self, collection: ExprId) -> ExprId {
        self.b.implied_member(collection, flows::ITEM)
    }

    /// The values of a block that has `count` parameters.
    pub(super) fn given_to_block(&mut self, &Call { word, object, arguments, result }: &Call, count: usize) -> Exprs {
        let (element, first) = (self.b.part(object, 0), arguments.first().copied().unwrap_or_default());
        let mut given = match word {
            "tap" | "then" | "yield_self" => Exprs::from_slice(&[object]),
            "new" => Exprs::from_slice(&[self.presumed(result)]),
            "each_with_index" | "each_with_object" => Exprs::from_slice(&[element, first]),
            "inject" | "reduce" => Exprs::from_slice(&[first, element]),
            "max" | "min" | "sort" | "sort!" => Exprs::from_slice(&[element, element]),
            "each_value" | "transform_values" => Exprs::from_slice(&[self.item(object)]),
            _ if !is_among(ITERATORS, word) => Exprs::new(),
            _ if count > 1 => self.parts(element, count),
            _ => Exprs::from_slice(&[element]),
        };
        given.resize(count, ExprId::UNKNOWN);
        if let Expr::Call(method, _) = self.b.expr(result) {
            let yielded = self.b.implied_member(method, flows::YIELDED);
            for (value, part) in given.iter_mut().zip(self.parts(yielded, count)) {
                let part = self.presumed(part);
                *value = self.b.either(part, *value);
            }
        }
        given
    }

    /// The value of a call whose block gives `from_block`.
    pub(super) fn value_of(&mut self, &Call { word, object, arguments, result }: &Call, from_block: ExprId) -> ExprId {
        let usual = match word {
            "class" => {
                let ty = self.b.wrap(Expr::TypeOf, object);
                return self.b.wrap(Expr::Static, ty);
            }
            "dup" | "clone" | "freeze" | "tap" => return object,
            "Array" => arguments.first().copied().unwrap_or_default(),
            "map" | "collect" | "filter_map" => self.b.literal("Array", &[from_block]),
            "flat_map" | "then" | "synchronize" => from_block,
            "fetch" | "delete" => {
                let item = self.item(object);
                self.b.either(item, from_block)
            }
            "values" => {
                let item = self.item(object);
                self.b.literal("Array", &[item])
            }
            _ if is_among(FILTERS, word) => object,
            _ if is_among(FINDERS, word) => {
                let element = self.b.part(object, 0);
                return self.b.either(result, element);
            }
            _ => {
                if let Some(&added) = arguments.last().filter(|_| is_among(ADDERS, word)) {
                    self.b.add_element(object, added);
                }
                return result;
            }
        };
        let is_sure = matches!(word, "select" | "reject" | "sort_by" | "compact" | "uniq" | "reverse");
        let usual = if is_sure { usual } else { self.presumed(usual) };
        self.b.either(result, usual)
    }
}
