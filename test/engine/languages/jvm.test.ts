import { test } from "vitest";
import { expectMarkedCalls } from "./marked.ts";

test("Java follows packages, imports, receivers and overloads", () =>
  expectMarkedCalls({
    "shop/Cart.java": `package shop;
import java.util.List;
public class Cart extends Base {
  List<Item> items;
  public Cart(int size) {}
  public Item first() { return items.get(0); }
  public void add(Item item) {}
  public void add(Item item, int count) {
    add(item); // -> Cart.add
    log(); // -> Base.log
    for (var one : items) one.price(); // -> Item.price
    items.forEach(one -> one.price()); // -> Item.price
  }
  public static int tax() { return 1; }
}`,
    "shop/Base.java": "package shop;\nclass Base { void log() {} }",
    "shop/Item.java": "package shop;\npublic record Item(int price) {}",
    "other/Cart.java":
      "package other;\npublic class Cart { public void first() {} public static int tax() { return 2; } }",
    "app/Main.java": `package app;
import shop.*;
import static other.Cart.tax;
class Main {
  void run(Object thing, String text) {
    var cart = new Cart(1); // -> shop/Cart.java#Cart Cart.Cart
    cart.first().price(); // -> shop/Cart.java#Cart.first Item.price
    tax(); // -> other/Cart.java#Cart.tax
    shop.Cart.tax(); // -> shop/Cart.java#Cart.tax
    if (thing instanceof Item item) item.price(); // -> Item.price
    text.first();
  }
}`,
  }));

test("Kotlin follows imports, companions, extensions and scope functions", () =>
  expectMarkedCalls({
    "shop/Cart.kt": `package shop
open class Base { fun log() {} }
class Item(val cost: Int) {
  fun price() = cost
}
class Cart(val items: List<Item>) : Base() { // -> Base
  val best by lazy { Item(1) } // -> Item
  fun first(): Item = items[0]
  fun size(size: Int): Int = size(size, 1) // -> Cart.size~2
  fun size(a: Int, b: Int): Int {
    log() // -> Base.log
    items.forEach { it.price() } // -> Item.price
    for (item in items) item.price() // -> Item.price
    return best.price() // -> Item.price
  }
  companion object {
    fun empty() = Cart(listOf()) // -> shop/Cart.kt#Cart
  }
}
fun Cart.total() = first().price() // -> Cart.first Item.price
fun build(block: Cart.() -> Unit) {}
fun <T> make(size: Int) {}
`,
    "other/Cart.kt": "package other\nfun String.total() = 1\nfun price() = 2\n",
    "app/Main.kt": `package app
import shop.*
import other.total
import other.price as cost
fun main(thing: Any, text: String) {
  val cart = Cart.empty() // -> Cart.Companion.empty
  cart.total() // -> shop/Cart.kt#total
  text.total() // -> other/Cart.kt#total
  cost() // -> other/Cart.kt#price
  cart.apply { log() }.first() // -> Base.log Cart.first
  cart.first().let { it.price() } // -> Cart.first Item.price
  build { first() } // -> build Cart.first
  if (thing is Item) thing.price() // -> Item.price
  val made = make<Item>(1) // -> make
}
`,
  }));

test("Scala follows imports, companions, apply and calls without parentheses", () =>
  expectMarkedCalls({
    "shop/Cart.scala": `package shop
trait Base { def log(): Unit = () }
case class Item(cost: Int) { def price: Int = cost }
object Item { def free = Item(0) } // -> Item
class Cart(items: List[Item]) extends Base {
  def first: Item = items.head
  def +(item: Item): Cart = this
  def total(): Unit = {
    log() // -> Base.log
    items.map(_.price) // -> Item.price
    items.foreach { item => item.price } // -> Item.price
    for (item <- items) item.price // -> Item.price
  }
}
object Cart {
  def apply(): Cart = new Cart(Nil) // -> shop/Cart.scala#Cart
}
`,
    "shop/package.scala": "package object shop { def tax(): Int = 1 }\n",
    "other/Syntax.scala": `package other
import shop.Cart
object Syntax:
  def tax(): Int = 2
  extension (cart: Cart) def empty(): Boolean = true
  implicit class Rich(cart: Cart):
    def full(): Boolean = false
`,
    "app/Main.scala": `package app
import shop._
object Main {
  def run(thing: Any): Unit = {
    val cart = Cart() // -> Cart~2.apply
    (cart + Item.free).first.price // -> Cart.+ Item~2.free Cart.first Item.price
    tax() // -> package.scala#tax
    thing match { case item: Item => item.price } // -> Item.price
  }
  def extended(cart: Cart): Unit = {
    import other.Syntax._
    tax() // -> Syntax.tax
    cart.empty() // -> Syntax.empty
    cart.full() // -> Syntax.Rich.full
  }
}
`,
  }));
