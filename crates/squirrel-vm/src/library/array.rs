//! The methods of arrays.

use super::{Entry, arg, int, slice_bounds};
use crate::heap::Buffer;
use crate::{Args, Array, Error, Host, Result, Value, Vm};

pub(super) const ARRAY: &[Entry] = &[
    ("len", 1, "a", |vm, _, args| Ok(Value::Int(arg!(vm, args, 0, Array).len() as i64))),
    ("append", 2, "a", append),
    ("push", 2, "a", append),
    ("extend", 2, "aa", extend),
    ("pop", 1, "a", |vm, _, args| {
        arg!(vm, args, 0, Array).edit(Buffer::pop).ok_or_else(|| vm.error("empty array"))
    }),
    ("top", 1, "a", |vm, _, args| {
        arg!(vm, args, 0, Array).items().last().cloned().ok_or_else(|| vm.error("top() on a empty array"))
    }),
    ("insert", 3, "an", insert),
    ("remove", 2, "an", remove),
    ("resize", -2, "an", |vm, _, args| resize(vm, arg!(vm, args, 0, Array), args)),
    ("reverse", 1, "a", |vm, _, args| {
        let array = arg!(vm, args, 0, Array);
        vm.exert(array.len())?;
        array.edit(|items| items.reverse());
        Ok(Value::Null)
    }),
    ("sort", -1, "ac", sort),
    ("slice", -1, "ann", slice),
    ("clear", 1, ".", super::object::clear),
];

/// The effort of one comparison in a sort.
const COMPARISON: usize = 10;

fn ensure_room(vm: &Vm, items: usize) -> Result<()> {
    vm.ensure_room(items.saturating_mul(size_of::<Value>()))
}

pub(super) fn create(vm: &mut Vm, _: &mut dyn Host, args: Args) -> Result<Value> {
    let array = vm.new_array(Vec::new());
    resize(vm, &array, args)?;
    Ok(array.into())
}

fn resize(vm: &Vm, array: &Array, args: Args) -> Result<Value> {
    let size = int(vm, args, 1);
    let size = usize::try_from(size)
        .map_err(|_| vm.error(format!("can't create/resize array with/to size {size}")))?;
    ensure_room(vm, size.saturating_sub(array.len()))?;
    array.edit(|items| {
        let mut removed: Buffer<_> = (size..items.len()).filter_map(|_| items.pop()).collect();
        removed.reverse();
        items.extend(std::iter::repeat_n(vm.arg(args, 2).clone(), size - items.len()));
        removed
    });
    Ok(Value::Null)
}

fn append(vm: &mut Vm, _: &mut dyn Host, args: Args) -> Result<Value> {
    let item = vm.take_arg(args, 1);
    arg!(vm, args, 0, Array).push(item);
    Ok(Value::Null)
}

fn extend(vm: &mut Vm, _: &mut dyn Host, args: Args) -> Result<Value> {
    let more = arg!(vm, args, 1, Array);
    ensure_room(vm, more.len())?;
    let mut more = more.items().clone();
    arg!(vm, args, 0, Array).edit(|items| items.extend(more.iter_mut().map(std::mem::take)));
    Ok(Value::Null)
}

fn insert(vm: &mut Vm, _: &mut dyn Host, args: Args) -> Result<Value> {
    let (array, index) = (arg!(vm, args, 0, Array), int(vm, args, 1));
    if !(0..=array.len() as i64).contains(&index) {
        return Err(vm.error("index out of range"));
    }
    vm.exert((array.len() - index as usize) / 2)?;
    array.edit(|items| items.insert(index as usize, vm.arg(args, 2).clone()));
    Ok(Value::Null)
}

fn remove(vm: &mut Vm, _: &mut dyn Host, args: Args) -> Result<Value> {
    let (array, index) = (arg!(vm, args, 0, Array), int(vm, args, 1));
    let item = array.at(index).ok_or_else(|| vm.error("idx out of range"))?;
    vm.exert((array.len() - index as usize) / 2)?;
    array.edit(|items| items.remove(index as usize));
    Ok(item)
}

/// Positions before the start of the array give nulls.
fn slice(vm: &mut Vm, _: &mut dyn Host, args: Args) -> Result<Value> {
    let array = arg!(vm, args, 0, Array);
    let (start, end) = slice_bounds(vm, args, array.len())?;
    ensure_room(vm, usize::try_from(end.abs_diff(start)).unwrap_or(usize::MAX))?;
    Ok(Array::new(vm.heap(), (start..end).map(|index| array.at(index).unwrap_or_default()).collect()).into())
}

fn sort(vm: &mut Vm, host: &mut dyn Host, args: Args) -> Result<Value> {
    let array = arg!(vm, args, 0, Array).clone();
    let comparator = (args.len() == 2).then(|| vm.arg(args, 1).clone());
    let length = array.len();
    let mut heap = SortHeap { root: vm.root().into(), vm, host, array, length, comparator };
    if length > 1 {
        (0..=length / 2).rev().try_for_each(|node| heap.sink(node, length))?;
        for end in (1..length).rev() {
            heap.array.swap(0, end);
            heap.sink(0, end)?;
        }
    }
    Ok(Value::Null)
}

/// The game sorts with a heap in which the children of `n` are `2n` and `2n + 1`, so that the root is its
/// own first child. Scripts see that in the order of ties and in the calls of their comparator.
struct SortHeap<'a> {
    vm: &'a mut Vm,
    host: &'a mut dyn Host,
    root: Value,
    array: Array,
    length: usize,
    comparator: Option<Value>,
}

impl SortHeap<'_> {
    fn sink(&mut self, mut node: usize, end: usize) -> Result<()> {
        while node * 2 < end {
            let first = node * 2;
            let larger =
                if first + 1 < end && self.order(first, first + 1)? <= 0 { first + 1 } else { first };
            if self.order(node, larger)? >= 0 {
                break;
            }
            if larger == node {
                return Err(self.vm.error("inconsistent compare function"));
            }
            self.array.swap(node, larger);
            node = larger;
        }
        Ok(())
    }

    #[inline(always)]
    fn order(&mut self, a: usize, b: usize) -> Result<i64> {
        self.vm.exert(COMPARISON)?;
        let items = self.array.items();
        let pair = [items[a].clone(), items[b].clone()];
        drop(items);
        let order = match &self.comparator {
            None => match pair {
                [Value::Int(a), Value::Int(b)] => return Ok(a.cmp(&b) as i64),
                _ => self.vm.compare(self.host, &pair[0], &pair[1])?,
            },
            Some(comparator) => {
                match self.vm.call_for_item(self.host, comparator, &self.root, pair.into_iter()) {
                    Ok(Value::Int(order)) => order,
                    Ok(order) => order.to_int().ok_or_else(|| {
                        self.vm.error("numeric value expected as return value of the compare function")
                    })?,
                    Err(Error::Throw(thrown)) if !matches!(thrown, Value::Str(_)) => {
                        return Err(self.vm.error("compare func failed"));
                    }
                    Err(error) => return Err(error),
                }
            }
        };
        if self.array.len() < self.length {
            return Err(self.vm.error("the array shrank while it was being sorted"));
        }
        Ok(order)
    }
}
