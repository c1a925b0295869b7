//! Python.

use crate::judge;

#[test]
fn calls_are_resolved_through_imports_aliases_and_stars() {
    let files = r#"
--- src/shop/__init__.py
from .tax import *
from . import stock
--- src/shop/tax.py
RATE = 2
def add_tax(n): return n * RATE
def drop_tax(n): return n
--- src/shop/stock.py
def reserve(n): return n
def release(n): return n
--- src/shop/order.py
import json
import shop.stock as st
from os.path import join as glue
from shop import add_tax as taxed, stock, tax

def total(n): return taxed(n)
def hold(n): return st.reserve(n)
def free(n): return stock.release(n)
def rate(): return tax.RATE
def save(n): return json.dumps(glue("a", n))
def outer(n):
    def inner(): return total(n)
    return inner
"#;
    let text = "
        S `total` calls `add_tax`.
        S `total` calls `taxed`.
        S `total` calls `shop.tax.add_tax()`.
        C `total` calls `drop_tax`.
        S `total` calls `src/shop/tax.py`.
        C `total` calls `src/shop/stock.py`.
        SC `hold` calls `stock.reserve` and `release`.
        S `free` calls `release`.
        C `rate` calls `src/shop/tax.py`.
        SS `save` calls `json.dumps` and `os.path.join`.
        C `save` calls `json.loads`.
        C `save` calls `pickle.dumps`.
        S `outer` calls `total`.
        C `outer` calls `add_tax`.
        S `src/shop/order.py` calls `reserve`.
        S `src/shop/order.py` never calls `drop_tax`.
        SSS `shop.stock`, `shop.add_tax` and `order.total` are there.
        U `stock.add_tax` is elsewhere.";
    judge(files, text);
}

#[test]
fn locals_and_values_leave_a_call_open() {
    let files = r#"
--- jobs.py
def sweep(): pass
def polish(): pass
def by_parameter(sweep): sweep()
def by_local():
    sweep = pick()
    sweep()
def by_value(xs): return map(sweep, xs)
def by_name(o): getattr(o, "sweep")()
def by_alias():
    go = sweep
    go()
def by_lambda(xs): return sorted(xs, key=lambda x: sweep())
def by_type(x: "sweep") -> sweep: pass
def pick(): return polish
"#;
    let text = "
        U `by_parameter` calls `sweep`.
        U `by_parameter` never calls `polish`.
        U `by_local` calls `sweep`.
        U `by_value` calls `sweep`.
        C `by_value` calls `polish`.
        U `by_name` calls `polish`.
        S `by_alias` calls `sweep`.
        S `by_lambda` calls `sweep`.
        C `by_type` calls `sweep`.";
    judge(files, text);
}

#[test]
fn a_method_call_needs_a_certain_receiver() {
    let files = "
--- pets.py
class Pet:
    def __init__(self): self.bowl = Bowl()
    def greet(self): self.speak(); self.wag()
    def speak(self): pass
    def wag(self): pass
    def eat(self): self.bowl.empty()
class Bowl:
    def empty(self): pass
    def fill(self): pass
def adopt():
    pet = Pet()
    pet.speak()
def visit(other): other.wag()
--- dogs.py
from pets import Pet
class Dog(Pet):
    def speak(self): super().speak(); self.wag()
";
    let text = "
        S `Pet.greet` calls `Pet.wag`.
        U `Pet.greet` calls `Pet.speak`.
        U `Pet.greet` never calls `Dog.speak`.
        C `Pet.greet` calls `Pet.eat`.
        S `Pet.eat` calls `Bowl.empty`.
        C `Pet.eat` calls `Bowl.fill`.
        SS `adopt` calls `Pet` and `Pet.speak`.
        C `adopt` calls `Dog.speak`.
        U `adopt` calls `speak`.
        U `adopt` calls `Pet.__init__`.
        U `adopt` calls `pet.speak`.
        U `visit` calls `Pet.wag`.
        C `visit` calls `Pet.eat`.
        SS `Dog.speak` calls `Pet.speak` and `wag`.
        U `speak` calls `wag`.";
    judge(files, text);
}

#[test]
fn a_type_lacks_a_member_only_if_it_is_known_in_full() {
    let files = "
--- models.py
import enum
from dataclasses import dataclass
from orm import Model

class Base:
    def save_all(self): self.saved_at = 1
@dataclass
class Plain(Base):
    row_count: int
class Stored(Model): pass
class Proxy:
    def __getattr__(self, name): pass
class Tint(enum.Enum):
    DEEP_RED = 1
class Oops(ValueError): pass
def drop_all(): pass
";
    let text = "
        SSSS `Plain.row_count`, `Plain.save_all`, `Base.saved_at`, `Tint.DEEP_RED`
        CC `Plain.drop_all`, `Base.row_count`
        UUU `Stored.drop_all`, `Proxy.drop_all`, `Plain.__eq__`
        CCU `Tint.DEEP_BLUE`, `Plain.update`, `Tint.value`
        C `plain.Row_count`
        S `Plain` extends `Base`.
        C `Base` extends `Plain`.
        C `Plain` extends `Plain`.
        S `Stored` extends `orm.Model`.
        U `Stored` extends `Base`.
        S `Oops` inherits from `ValueError`.
        U `Oops` inherits from `Exception`.
        S `Tint` does not extend `Base`.
        U `Plain` extends `object`.
        S `Plain` extends `models.py`.";
    judge(files, text);
}

#[test]
fn imports_are_of_files() {
    let files = "
--- app/__init__.py
from .core.disk import put
--- app/core/__init__.py
--- app/core/disk.py
import logging
def put(): pass
--- app/core/net.py
from . import disk
from typing import TYPE_CHECKING
if TYPE_CHECKING:
    from ..views import page
--- app/views.py
from app import put
def page(): pass
--- app/plugins.py
import importlib
def load(name): return importlib.import_module(name)
";
    let text = "
        SS `app/core/net.py` imports `app/core/disk.py` and `app/views.py`.
        C `app/core/net.py` imports `app/plugins.py`.
        S `app/views.py` imports `app/__init__.py`.
        U `app/views.py` imports `app/core/disk.py`.
        S `app/views.py` does not import `app/core/net.py`.
        U `app/plugins.py` imports `app/views.py`.
        SC `app/core/disk.py` imports `logging` and `socket`.
        S `app/core/net.py` imports `app.views`.
        S `app/core/disk.py` never imports `app/views.py`.
        U `page` imports `app/__init__.py`.
        C `app/gone.py` does not import `app/views.py`.
        C `app/views.py` imports `app/gone.py`.";
    judge(files, text);
}

#[test]
fn broken_source_is_unread_and_not_absent() {
    let files = "
--- broken.py
def half_done(:
    tidy_up()
--- fine.py
from broken import half_done
def tidy_up(): pass
def run_all(): half_done()
";
    let text = "
        SS `tidy_up` and `half_done`.
        U `half_done` calls `tidy_up`.
        U `half_done` never calls `tidy_up`.
        U `run_all` calls `tidy_up`.
        U `run_all` calls `broken.py`.
        U `tidy_up` calls `broken.py`.
        S `fine.py` imports `broken.py`.
        C `broken.py` imports `fine.py`.
        C `never_begun`";
    judge(files, text);
}
