//! Code for items, slots and members. It first finds the address of the value, in `rsi`.

use std::rc::Rc;

use coupler_squirrel_syntax::ast::BinaryOp;

use super::arithmetic::Integer;
use super::assembler::{Alu, If, Label, R, Shift};
use super::cache::{self, MemberCache};
use super::feedback::{Route, Tags};
use super::runtime::{self, ROOT};
use super::writer::{PAYLOAD, VALUE, Writer, address, payload, tag};
use crate::code::{Change, Operand, Reg};
use crate::heap::FREE_LINKS;
use crate::heap::buffer::{CAPACITY, LEN, START};
use crate::value::{Tag, slots};
use crate::{Class, Str, Value};

/// How the code gets to a value.
enum Path {
    Item(Reg),
    /// In a table, by an integer or a string that may be any.
    Key(Reg, Tag),
    /// By a constant string. If that is in a register, the code checks that it is the one.
    Name(Str, Option<Reg>),
}

impl Writer<'_> {
    /// The object's type and the path, if there is code for the route that the operation has taken.
    fn plan(&self, object: Reg, key: Operand) -> Option<(Tag, Path)> {
        let seen = self.record.seen;
        let kind = self.likely(object, seen.left)?;
        let name = |index: u32| match &self.proto.constants[index as usize] {
            Value::Str(name) => Some(name.clone()),
            _ => None,
        };
        let path = match key {
            Operand::Constant(index) => Path::Name(name(index)?, None),
            Operand::Register(key) => match (self.likely(key, seen.right)?, self.loaded[usize::from(key)]) {
                (Tag::Int, _) if kind != Tag::Table => Path::Item(key),
                (Tag::Str, Some(index)) => Path::Name(name(index)?, Some(key)),
                (key_kind @ (Tag::Int | Tag::Str), _) => Path::Key(key, key_kind),
                _ => return None,
            },
        };
        let has_code = match (seen.route, kind, &path) {
            (Route::Own, Tag::Array | Tag::Str, Path::Item(_))
            | (Route::Own, Tag::Table, Path::Key(..) | Path::Name(..))
            | (Route::Own | Route::Shared, Tag::Instance, Path::Name(..))
            | (Route::Shared, Tag::Class, Path::Name(..)) => true,
            (Route::Global, Tag::Table | Tag::Instance, Path::Name(name, _)) => {
                object == 0 && self.builtin(kind, name).is_none()
            }
            (Route::Builtin, _, Path::Name(name, _)) => {
                !matches!(kind, Tag::Instance | Tag::Class) && self.builtin(kind, name).is_some()
            }
            _ => false,
        };
        has_code.then_some((kind, path))
    }

    fn plan_to_write(&self, object: Reg, key: Reg) -> Option<(Tag, Path)> {
        let is_writable = matches!(self.record.seen.route, Route::Own | Route::Global);
        self.plan(object, Operand::Register(key)).filter(|&(kind, _)| is_writable && kind != Tag::Str)
    }

    fn builtin(&self, kind: Tag, name: &Str) -> Option<Value> {
        self.vm.methods.of_tag(kind)?.get_named(name)
    }

    /// For a built-in method it only checks that nothing hides it.
    fn locate(&mut self, object: Reg, kind: Tag, path: &Path) {
        self.expect(object, kind);
        match *path {
            Path::Item(index) => {
                self.load_integer(index);
                self.asm.load(R::Rcx, R::Rax);
                self.compare_index(object, kind);
                self.fail_if(If::NotBelow);
                self.locate_item(kind);
            }
            Path::Key(key, key_kind) => {
                let failure = self.failure();
                self.search_for_key(object, key, key_kind, failure);
            }
            Path::Name(ref name, key) => {
                if let Some(key) = key {
                    self.expect(key, Tag::Str);
                    self.asm.load_number(R::Rax, Value::from(name.clone()).identity());
                    self.asm.alu(Alu::Compare, R::Rax, payload(key));
                    self.fail_if(If::NotEqual);
                }
                self.locate_name(object, kind, name);
            }
        }
    }

    fn buffer_of(&self, kind: Tag) -> usize {
        if kind == Tag::Str { Str::BYTES } else { self.layout.items }
    }

    /// Compares `rcx` with the length of an array or a string, which it loads into `rdi`.
    fn compare_index(&mut self, object: Reg, kind: Tag) {
        self.asm.load(R::Rdi, payload(object));
        self.asm.alu(Alu::Compare, R::Rcx, R::Rdi.at(self.buffer_of(kind) + LEN));
    }

    /// The item or the byte of `rdi` at `rcx`.
    fn locate_item(&mut self, kind: Tag) {
        self.asm.load(R::Rsi, R::Rcx);
        if kind == Tag::Array {
            self.asm.shift(Shift::Left, R::Rsi, VALUE.ilog2());
        }
        self.asm.alu(Alu::Add, R::Rsi, R::Rdi.at(self.buffer_of(kind) + START));
    }

    fn locate_name(&mut self, object: Reg, kind: Tag, name: &Str) {
        let route = self.record.seen.route;
        match (kind, route) {
            (Tag::Table, Route::Own) => {
                self.asm.load(R::Rdi, payload(object));
                self.search_where_last_seen(name);
            }
            (Tag::Table, _) => {
                let (missing, failure) = (self.asm.label(), self.failure());
                self.asm.load(R::Rdi, payload(object));
                self.search_for_name(name, missing);
                self.asm.jump(failure);
                self.asm.bind(missing);
                self.expect_no_delegate();
            }
            (Tag::Instance | Tag::Class, _) => self.search_class(object, kind, name),
            _ => {}
        }
        if route == Route::Global {
            self.asm.load(R::Rdi, ROOT);
            self.search_where_last_seen(name);
        }
    }

    fn expect_no_delegate(&mut self) {
        self.asm.compare(R::Rdi.at(self.layout.delegate), 0);
        self.fail_if(If::NotEqual);
    }

    /// Follows the chain of the hash in `rax` through the table in `rdi`, to the key with the payload in `r8`.
    /// A long chain costs effort, and is left to `step`.
    fn search(&mut self, key_kind: Tag, missing: Label) {
        let (again, next, failure) = (self.asm.label(), self.asm.label(), self.failure());
        self.asm.load(R::Rcx, R::Rdi.at(self.layout.slots + LEN));
        self.asm.alu_number(Alu::Sub, R::Rcx, 1);
        self.asm.alu(Alu::And, R::Rax, R::Rcx);
        self.asm.load_number(R::Rcx, FREE_LINKS as u64);
        self.asm.bind(again);
        self.asm.multiply_number(R::Rsi, R::Rax, slots::SIZE as i32);
        self.asm.alu(Alu::Add, R::Rsi, R::Rdi.at(self.layout.slots + START));
        self.check_key(0, key_kind, next);
        self.aside_at(next, |w| {
            w.asm.load32(R::Rax, R::Rsi.at(slots::NEXT));
            w.asm.compare32(R::Rax, slots::END);
            w.asm.jump_if(If::Equal, missing);
            w.asm.alu_number(Alu::Sub, R::Rcx, 1);
            w.asm.jump_if(If::NotEqual, again);
            w.asm.jump(failure);
        });
    }

    /// Moves `rsi` to the value of the slot at this offset from it, if that has the key.
    fn check_key(&mut self, slot: usize, key_kind: Tag, otherwise: Label) {
        self.asm.compare(R::Rsi.at(slot + slots::KEY), key_kind as i32);
        self.asm.jump_if(If::NotEqual, otherwise);
        self.asm.alu(Alu::Compare, R::R8, R::Rsi.at(slot + slots::KEY + PAYLOAD));
        self.asm.jump_if(If::NotEqual, otherwise);
        self.asm.alu_number(Alu::Add, R::Rsi, (slot + slots::VALUE) as i32);
    }

    fn search_for_key(&mut self, table: Reg, key: Reg, key_kind: Tag, missing: Label) {
        self.expect(key, key_kind);
        self.asm.load(R::Rdi, payload(table));
        self.asm.load(R::R8, payload(key));
        match key_kind {
            Tag::Str => self.asm.load32(R::Rax, R::R8.at(Str::ORDER)),
            _ => self.asm.load(R::Rax, R::R8),
        }
        self.search(key_kind, missing);
    }

    fn search_for_name(&mut self, name: &Str, missing: Label) {
        self.asm.load_number(R::R8, Value::from(name.clone()).identity());
        self.asm.load_number(R::Rax, name.settled_order() as u64);
        self.search(Tag::Str, missing);
    }

    /// Tables that were made alike have a name in the same slot.
    fn search_where_last_seen(&mut self, name: &Str) {
        let (found, failure, position) = (self.asm.label(), self.failure(), self.record.position);
        let elsewhere = self.aside(|w| {
            w.search_for_name(name, failure);
            w.asm.jump(found);
        });
        if usize::from(position) >= slots::MIN_SIZE {
            self.asm.compare(R::Rdi.at(self.layout.slots + LEN), position.into());
            self.asm.jump_if(If::NotAbove, elsewhere);
        }
        self.asm.load(R::Rsi, R::Rdi.at(self.layout.slots + START));
        self.asm.load_number(R::R8, Value::from(name.clone()).identity());
        self.check_key(usize::from(position) * slots::SIZE, Tag::Str, elsewhere);
        self.asm.bind(found);
    }

    fn search_class(&mut self, object: Reg, kind: Tag, name: &Str) {
        let (route, class) = (self.record.seen.route, self.layout.class);
        let member_cache = Rc::new(MemberCache::new(name.clone().into(), route, kind == Tag::Instance));
        let (found, failure) = (self.asm.label(), self.failure());
        self.asm.load(R::Rdi, payload(object));
        if kind == Tag::Instance {
            self.asm.load(R::Rax, R::Rdi.at(class));
        }
        self.asm.load(R::Rax, if kind == Tag::Instance { R::Rax } else { R::Rdi }.at(Class::STAMP));
        self.asm.load_number(R::Rsi, address(&*member_cache));
        self.asm.alu(Alu::Compare, R::Rax, R::Rsi.at(cache::STAMP));
        self.rarely(If::NotEqual, |w| {
            for _ in 1..cache::WAYS {
                w.asm.alu_number(Alu::Add, R::Rsi, cache::WAY as i32);
                w.asm.alu(Alu::Compare, R::Rax, R::Rsi.at(cache::STAMP));
                w.asm.jump_if(If::Equal, found);
            }
            w.asm
                .load_address(R::Rsi, if kind == Tag::Instance { R::Rdi.at(class) } else { payload(object) });
            w.asm.load_number(R::Rdi, address(&*member_cache));
            w.call_function(runtime::learn as *const ());
            w.asm.compare(R::Rax, 0);
            w.asm.jump_if(If::Equal, failure);
            w.asm.load(R::Rsi, R::Rax);
            w.asm.load(R::Rdi, payload(object));
        });
        self.asm.bind(found);
        self.belongings.caches.push(member_cache);
        if route != Route::Global {
            self.asm.load(R::Rsi, R::Rsi.at(cache::PLACE));
        }
        if route == Route::Own {
            self.asm.alu(Alu::Add, R::Rsi, R::Rdi.at(self.layout.fields + START));
        }
    }

    /// Sets the value at `rsi` on its way as a slot gives it, or a string's byte. It preserves `rcx`.
    fn read(&mut self, container: Tag) -> Tags {
        let found = self.record.seen.found;
        if container == Tag::Str {
            self.asm.load8_signed(R::Rax, R::Rsi.at(0));
            return Tag::Int.into();
        }
        if let Some(kind) = found.single().filter(|&kind| kind != Tag::Weak) {
            self.asm.compare(R::Rsi.at(0), kind as i32);
            self.fail_if(If::NotEqual);
            self.asm.load(R::Rax, R::Rsi.at(PAYLOAD));
            self.retain(found);
            return found;
        }
        self.asm.compare(R::Rsi.at(0), Tag::Weak as i32);
        self.rarely(If::Equal, |w| {
            w.asm.load(R::Rsi, R::Rsi.at(PAYLOAD));
            w.asm.alu_number(Alu::Add, R::Rsi, w.layout.target as i32);
        });
        self.read_as_stored()
    }

    pub fn read_as_stored(&mut self) -> Tags {
        self.asm.load(R::Rdx, R::Rsi.at(0));
        self.asm.load(R::Rax, R::Rsi.at(PAYLOAD));
        self.retain(Tags::ANY);
        Tags::ANY
    }

    /// Sets a slot's value on its way. Returns the object's type too.
    fn fetch(&mut self, object: Reg, key: Operand) -> Option<(Tag, Tags)> {
        let (kind, path) = self.plan(object, key)?;
        let builtin = match &path {
            Path::Name(name, _) if self.record.seen.route == Route::Builtin => {
                Some(self.builtin(kind, name)?)
            }
            _ => None,
        };
        self.locate(object, kind, &path);
        let Some(builtin) = builtin else { return Some((kind, self.read(kind))) };
        let tags = self.get_constant(&builtin);
        self.belongings.builtins.push(builtin);
        Some((kind, tags))
    }

    pub fn get_slot(&mut self, dst: Reg, object: Reg, key: Operand) -> Option<()> {
        match self.fetch(object, key)? {
            (_, tags) if tags == Tag::Int.into() => self.put_result(dst, Tag::Int),
            (_, tags) => self.put(dst, tags),
        }
        Some(())
    }

    pub fn get_method(&mut self, dst: Reg, object: Reg, key: Operand) -> Option<()> {
        let this = dst.checked_add(1)?;
        let (kind, tags) = self.fetch(object, key)?;
        self.asm.load(R::R8, R::Rax);
        self.asm.load(R::Rcx, R::Rdx);
        if kind == Tag::Class || object != dst {
            self.copy(this, if kind == Tag::Class { 0 } else { object });
        } else {
            // The object moves up by one register, with its count.
            self.peek(object);
            self.put(this, kind);
            self.wrote(dst, Tags::PLAIN);
        }
        self.asm.load(R::Rax, R::R8);
        self.asm.load(R::Rdx, R::Rcx);
        self.put(dst, tags);
        Some(())
    }

    pub fn set_slot(&mut self, dst: Reg, object: Reg, key: Reg, value: Reg) -> Option<()> {
        let (kind, path) = self.plan_to_write(object, key)?;
        self.locate(object, kind, &path);
        let tags = self.get(value);
        self.put_in_slot(tags);
        self.copy(dst, value);
        Some(())
    }

    pub fn change_slot(&mut self, dst: Reg, object: Reg, key: Reg, change: Change) -> Option<()> {
        let (kind, path) =
            self.plan_to_write(object, key).filter(|_| self.record.seen.found == Tag::Int.into())?;
        let (op, amount, postfix) = match change {
            Change::By(op, amount) => (op, self.integer(amount), false),
            Change::Step { by, postfix } => (BinaryOp::Add, Integer::Literal(by.into()), postfix),
        };
        self.locate(object, kind, &path);
        self.read(kind);
        self.asm.load(R::R8, R::Rax);
        self.calculate(op, amount);
        self.asm.store(R::Rsi.at(PAYLOAD), R::Rax);
        if postfix {
            self.asm.load(R::Rax, R::R8);
        }
        self.put_result(dst, Tag::Int);
        Some(())
    }

    pub fn contains(&mut self, dst: Reg, table: Reg, key: Reg) -> Option<()> {
        let seen = self.record.seen;
        self.likely(table, seen.left).filter(|&kind| kind == Tag::Table)?;
        let key_kind = self.likely(key, seen.right).filter(|kind| matches!(kind, Tag::Int | Tag::Str))?;
        let (missing, done) = (self.asm.label(), self.asm.label());
        self.expect(table, Tag::Table);
        self.search_for_key(table, key, key_kind, missing);
        self.asm.load_number(R::Rax, 1);
        self.aside_at(missing, |w| {
            w.expect_no_delegate();
            w.asm.load_number(R::Rax, 0);
            w.asm.jump(done);
        });
        self.asm.bind(done);
        self.put_result(dst, Tag::Bool);
        Some(())
    }

    /// Lengthens an array by an item that is still to be written, unless it is full.
    pub fn locate_new_item(&mut self, array: Reg, full: Label) {
        self.asm.load(R::Rdi, payload(array));
        self.asm.load(R::Rcx, R::Rdi.at(self.layout.items + LEN));
        self.asm.alu(Alu::Compare, R::Rcx, R::Rdi.at(self.layout.items + CAPACITY));
        self.asm.jump_if(If::NotBelow, full);
        self.asm.alu_number(Alu::Add, R::Rdi.at(self.layout.items + LEN), 1);
        self.locate_item(Tag::Array);
    }

    /// An item of a literal, for which the array was made with room.
    pub fn append_item(&mut self, array: Reg, item: Operand) -> Option<()> {
        self.expect(array, Tag::Array);
        let failure = self.failure();
        self.locate_new_item(array, failure);
        let tags = match item {
            Operand::Register(item) => self.get(item),
            Operand::Constant(index) => self.get_constant(&self.proto.constants[index as usize]),
        };
        self.store_tag(R::Rsi.at(0), tags);
        self.asm.store(R::Rsi.at(PAYLOAD), R::Rax);
        Some(())
    }

    /// The first half of a turn of `foreach`, which leaves the flags at `Below` unless it is at the end.
    pub fn find_turn(&mut self, container: Reg, key: Reg, kind: Tag) {
        let position = usize::from(key) + 2;
        self.expect(container, kind);
        self.asm.load_number(R::Rcx, 0);
        self.asm.compare(tag(position), Tag::Int as i32);
        self.unless(If::NotEqual, |w| w.asm.load(R::Rcx, payload(position)));
        self.compare_index(container, kind);
    }

    pub fn take_turn(&mut self, key: Reg, kind: Tag) {
        self.locate_item(kind);
        let tags = self.read(kind);
        self.prepare(key, Tag::Int);
        self.asm.store(payload(key), R::Rcx);
        self.put(key + 1, tags);
        self.asm.load_address(R::Rax, R::Rcx.plus(1));
        self.put(key + 2, Tag::Int);
    }
}
