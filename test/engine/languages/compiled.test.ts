import { test } from "vitest";
import { expectMarkedCalls } from "./marked.ts";

test("Go follows modules, packages, embedding and results", () =>
  expectMarkedCalls({
    "go.mod": "module example.invalid/app\n",
    "shop/cart.go": `package shop
type Base struct{}
func (Base) Log() {}
type Item struct{}
func (i *Item) Price() int { return 1 }
type Cart struct {
	Base
	Items []*Item
}
type Pricer interface{ Price() int }
func Open() (*Cart, error) { return nil, nil }
`,
    "other/open.go": "package other\nfunc Open() {}\n",
    "main.go": `package main
import (
	"os"
	store "example.invalid/app/shop"
)
func main() {
	cart, _ := store.Open() // -> cart.go#Open
	cart.Log() // -> Base.Log
	for _, item := range cart.Items {
		item.Price() // -> Item.Price
	}
	var pricer store.Pricer
	pricer.Price() // -> Pricer.Price
	os.Open("file")
}
`,
  }));

test("Rust follows crates, modules, impls, traits and macro arguments", () =>
  expectMarkedCalls({
    "shop/Cargo.toml": '[package]\nname = "my-shop"\n',
    "shop/src/lib.rs": "mod cart;\npub mod tax;\npub use cart::{Cart, Log};\n",
    "shop/src/tax.rs": "pub fn rate() -> u32 { 1 }\n",
    "shop/src/cart.rs": `use super::tax;
pub struct Item;
impl Item { pub fn price(&self) -> u32 { tax::rate() } } // -> tax.rs#rate
pub trait Log { fn log(&self) {} }
pub struct Cart { pub items: Vec<Item> }
impl Log for Cart {}
impl Cart {
    pub fn new() -> Self { Cart { items: vec![] } }
    pub fn open() -> Result<Self, ()> { Ok(Self::new()) } // -> Cart.new
}
`,
    "app/Cargo.toml": '[package]\nname = "app"\n[dependencies]\nmy-shop = { path = "../shop" }\n',
    "app/src/main.rs": `use my_shop::{Cart as Basket, Log};
fn rate() -> u32 { 2 }
fn run() -> Result<(), ()> {
    let cart = Basket::open()?; // -> Cart.open
    cart.log(); // -> Log.log
    for item in &cart.items { item.price(); } // -> Item.price
    cart.items.iter().map(|item| item.price()); // -> Item.price
    println!("{}", rate()); // -> main.rs#rate
    my_shop::tax::rate(); // -> tax.rs#rate
    String::new();
    Ok(())
}
`,
  }));

test("C++ goes to definitions, through namespaces, pointers and bases", () =>
  expectMarkedCalls({
    "include/shop/cart.h": `#pragma once
namespace shop {
struct Base { void log() {} };
class Cart : public Base {
 public:
  int total() const;
};
int rate();
}
`,
    "src/cart.cpp": `#include "shop/cart.h"
static int helper() { return 1; }
int shop::rate() { return helper(); } // -> cart.cpp#helper
namespace shop {
int Cart::total() const { return rate(); } // -> cart.cpp#shop.rate
}
`,
    "src/main.cpp": `#include <memory>
#include "shop/cart.h"
static int helper() { return 2; }
namespace other { int rate() { return 3; } }
using namespace shop;
int run(Cart* cart, std::unique_ptr<Cart> owned) {
  cart->total(); // -> cart.cpp#Cart.total
  owned->log(); // -> Base.log
  rate(); // -> cart.cpp#shop.rate
  other::rate(); // -> main.cpp#rate
  return helper(); // -> main.cpp#helper
}
`,
  }));

test("characters outside the basic plane parse wherever they fall in a long file", () =>
  expectMarkedCalls({
    "lib.rs": `const ALL: &[char] = &[${"'𐲝', ".repeat(9000)}${"'𐲝',".repeat(9000)}];\nfn f() { f() } // -> f\n`,
  }));
