use crate::fixture::check;

#[test]
fn constants_are_found_outwards_and_across_files() {
    check(
        r#"
//- lib/shop/cart.rb
module Shop
  class Cart
    LIMIT = 3
    def initialize; end
  end
end
//- lib/shop/json.rb
class Cart; end
//- lib/shop/order.rb
require "shop/cart"
#        ^^^^ imports lib/shop/cart.rb
require "json"
#        ^^^^ imports external
require_relative "json"
#                 ^^^^ imports lib/shop/json.rb
module Shop
  class Order < Cart
#               ^^^^ extends lib/shop/cart.rb:Shop.Cart
    def fill = [Cart.new, ::Cart.new, LIMIT, JSON.parse]
#               ^^^^ lib/shop/cart.rb:Shop.Cart.initialize
#                           ^^^^ lib/shop/json.rb:Cart
#                                     ^^^^^ lib/shop/cart.rb:Shop.Cart.LIMIT
#                                                 ^^^^^ external
  end
end
"#,
    );
}

#[test]
fn methods_come_from_every_part_of_a_class_and_from_its_mixins() {
    check(
        r#"
//- cart.rb
module Counts
  def count; end
  module ClassMethods
    def counted; end
  end
end
class Base
  def count; end
  def save; end
end
class Cart < Base
  include Counts
  counted
# ^^^^^^^ Counts.ClassMethods.counted
  def self.total = new.total
#                      ^^^^^ Cart.total#2
  def total = count + discount
#             ^^^^^ Counts.count
#                     ^^^^^^^^ extras.rb:Cart.discount
  def save
#     ^^^^ overrides Base.save
    super
#   ^^^^^ Base.save
    self.class.total
#              ^^^^^ Cart.total#1
  end
end
//- extras.rb
class Cart
  def discount; end
end
class String
  def shout; end
end
"text".shout + String.new.upcase
#      ^^^^^ String.shout
#              ^^^^^^ external
#                         ^^^^^^ external
"#,
    );
}

#[test]
fn receivers_have_assigned_and_documented_types() {
    check(
        r#"
//- shop.rb
class Item
  attr_accessor :price
  class_attribute :rate
end
Item.rate
#    ^^^^ Item.rate
class Cart
  attr_reader :first
  def initialize = @first = Item.new
  # @param items [Array<Item>]
  def total(items, any)
    first.price = 1
#         ^^^^^ Item.price inferred
    items.each { |item| item.price }
#                            ^^^^^ Item.price inferred
    items.map(&:price)
#               ^^^^^ Item.price
    any.price
#   ^^^ none
#       ^^^^^ Item.price inferred
    raise "no"
#   ^^^^^ external
  end
end
RSpec.describe Cart do
  it("adds up") { described_class.new.total }
#                                     ^^^^^ Cart.total
end
"#,
    );
}
