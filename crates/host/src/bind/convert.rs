//! Conversions between Squirrel values and the arguments and results of bindings.

use std::rc::Rc;

use coupler_squirrel_vm::{Instance, Payload, Value};

use super::{Answer, Ctx};
use crate::api::effort::take_in;

/// The longest array that the game accepts as an argument.
const MAX_ARRAY_ARGUMENT: usize = u16::MAX as usize;

/// A type that a binding can take as an argument.
pub(crate) trait FromArgs: Sized {
    /// Reads the argument at `*position`, and moves past what it has read.
    fn take(cx: &mut Ctx, position: &mut usize) -> Answer<Self>;
}

#[inline(always)]
fn next<'c>(cx: &'c Ctx, position: &mut usize) -> &'c Value {
    *position += 1;
    cx.vm.arg(cx.args, *position - 1)
}

/// Integers lose their upper bits on the way into a narrower parameter, so town 65536 is town 0.
macro_rules! integer_arguments {
    ($($int:ty),*) => {$(
        impl FromArgs for $int {
            #[inline(always)]
            fn take(cx: &mut Ctx, position: &mut usize) -> Answer<Self> {
                Ok(next(cx, position).to_int().unwrap_or(0) as $int)
            }
        }
    )*};
}
integer_arguments!(u8, u16, u32, i8, i16, i32, i64);

impl FromArgs for bool {
    fn take(cx: &mut Ctx, position: &mut usize) -> Answer<Self> {
        Ok(next(cx, position).is_truthy())
    }
}

impl FromArgs for Value {
    #[inline(always)]
    fn take(cx: &mut Ctx, position: &mut usize) -> Answer<Self> {
        Ok(next(cx, position).clone())
    }
}

/// Any value is accepted where a string is expected.
impl FromArgs for String {
    fn take(cx: &mut Ctx, position: &mut usize) -> Answer<Self> {
        let value = next(cx, position).clone();
        let (vm, mut env) = cx.split();
        let text = vm.to_str(&mut env, &value)?;
        Ok(take_in(vm, &text)?)
    }
}

impl FromArgs for Vec<i64> {
    fn take(cx: &mut Ctx, position: &mut usize) -> Answer<Self> {
        let Value::Array(array) = next(cx, position) else { return Ok(Vec::new()) };
        if array.len() > MAX_ARRAY_ARGUMENT {
            return Err(cx.throw("an array used as parameter to a function is too large"));
        }
        cx.vm.exert(10 * array.len())?;
        Ok(array.to_vec().iter().map(|value| value.to_int().unwrap_or(0)).collect())
    }
}

/// All remaining arguments.
pub(crate) struct Rest(pub Vec<Value>);

impl FromArgs for Rest {
    fn take(cx: &mut Ctx, position: &mut usize) -> Answer<Self> {
        Ok(Rest((*position..cx.args.len()).map(|_| next(cx, position).clone()).collect()))
    }
}

/// A string, a `GSText` or null. [`Ctx::text`] turns it into a text of the world.
pub(crate) struct TextArg(pub Value);

impl FromArgs for TextArg {
    fn take(cx: &mut Ctx, position: &mut usize) -> Answer<Self> {
        let value = Value::take(cx, position)?;
        let expected = match &value {
            Value::Null | Value::Str(_) => None,
            Value::Instance(text) => (!cx.is_a(text, "GSText")).then(|| cx.spell("GSText")),
            _ => Some("Text".to_owned()),
        };
        // Before API 15, any other value counts as no text.
        match expected.filter(|_| cx.follows_15()) {
            Some(class) => {
                Err(cx
                    .throw(&format!("parameter {} has an invalid type ; expected: '{class}'", *position - 1)))
            }
            None => Ok(TextArg(value)),
        }
    }
}

/// The native state of the object that a method is called on. It takes no position.
pub(crate) struct This<T>(pub Rc<T>);

impl<T: Payload> FromArgs for This<T> {
    #[inline(always)]
    fn take(cx: &mut Ctx, _: &mut usize) -> Answer<Self> {
        if let Value::Instance(instance) = cx.this()
            && let Some(state) = instance.payload()
        {
            return Ok(This(state));
        }
        let Blank(_) = Blank::take(cx, &mut 0)?;
        Err(cx.throw("couldn't detect real instance of class for non-static call"))
    }
}

/// The object that a constructor is to set up. It takes no position.
pub(crate) struct Blank(pub Instance);

impl FromArgs for Blank {
    fn take(cx: &mut Ctx, _: &mut usize) -> Answer<Self> {
        match cx.this() {
            Value::Instance(instance) if cx.is_a(instance, cx.class_name()) => Ok(Blank(instance.clone())),
            _ => Err(cx.throw("class method is non-static")),
        }
    }
}

/// A type that a binding can return.
pub(crate) trait IntoValue {
    fn into_value(self, cx: &mut Ctx) -> Answer<Value>;
}

macro_rules! plain_results {
    ($($type:ty => |$it:pat_param| $value:expr,)*) => {$(
        impl IntoValue for $type {
            #[inline(always)]
            fn into_value(self, _: &mut Ctx) -> Answer<Value> {
                let $it = self;
                Ok($value)
            }
        }
    )*};
}
plain_results! {
    () => |()| Value::Null,
    Value => |it| it,
    bool => |it| it.into(),
    u8 => |it| Value::Int(it.into()),
    u16 => |it| Value::Int(it.into()),
    // The game hands these back as signed, which is why an invalid tile reads -1.
    u32 => |it| Value::Int((it as i32).into()),
    i8 => |it| Value::Int(it.into()),
    i16 => |it| Value::Int(it.into()),
    i32 => |it| Value::Int(it.into()),
    i64 => |it| Value::Int(it),
    usize => |it| Value::Int(it as i64),
}

/// The world's IDs serve as results and as items of lists.
macro_rules! id_results {
    ($($id:ident),*) => {$(
        plain_results! { coupler_world::$id => |id| Value::Int(id.into()), }
        item_lists!(coupler_world::$id);
    )*};
}

impl IntoValue for &str {
    fn into_value(self, cx: &mut Ctx) -> Answer<Value> {
        Ok(cx.vm.string(self).into())
    }
}

impl IntoValue for String {
    fn into_value(self, cx: &mut Ctx) -> Answer<Value> {
        self.as_str().into_value(cx)
    }
}

impl<T: IntoValue> IntoValue for Option<T> {
    fn into_value(self, cx: &mut Ctx) -> Answer<Value> {
        self.map_or(Ok(Value::Null), |value| value.into_value(cx))
    }
}

impl<T: IntoValue> IntoValue for Answer<T> {
    fn into_value(self, cx: &mut Ctx) -> Answer<Value> {
        self?.into_value(cx)
    }
}

/// What a list starts with: items, or items with their values.
pub(crate) trait IntoEntries {
    fn into_entries(self) -> Answer<Vec<(i64, i64)>>;
}

impl IntoEntries for Vec<(i64, i64)> {
    fn into_entries(self) -> Answer<Vec<(i64, i64)>> {
        Ok(self)
    }
}

macro_rules! item_lists {
    ($($int:ty),*) => {$(
        impl IntoEntries for Vec<$int> {
            fn into_entries(self) -> Answer<Vec<(i64, i64)>> {
                Ok(self.into_iter().map(|item| (i64::from(item), 0)).collect())
            }
        }
    )*};
}
item_lists!(u8, u16, u32, i32, i64);
id_results!(
    TileIndex, CompanyId, CargoId, TownId, IndustryId, StationId, VehicleId, GroupId, EngineId, SubsidyId
);

impl<T: IntoEntries> IntoEntries for Answer<T> {
    fn into_entries(self) -> Answer<Vec<(i64, i64)>> {
        self?.into_entries()
    }
}

/// A Rust function that can be bound. `A` is the tuple of its argument types.
pub(crate) trait Function<A>: 'static {
    type Output;
    fn invoke(&self, cx: &mut Ctx) -> Answer<Self::Output>;
}

macro_rules! functions {
    () => { functions!(@one); };
    ($first:ident $($rest:ident)*) => {
        functions!(@one $first $($rest)*);
        functions!($($rest)*);
    };
    (@one $($arg:ident)*) => {
        impl<Func, Out, $($arg: FromArgs),*> Function<($($arg,)*)> for Func
        where
            Func: Fn(&mut Ctx, $($arg),*) -> Out + 'static,
        {
            type Output = Out;

            #[allow(non_snake_case, reason = "the type parameters double as variable names")]
            #[inline(always)]
            fn invoke(&self, cx: &mut Ctx) -> Answer<Out> {
                let _position = &mut 1;
                $(let $arg = $arg::take(cx, _position)?;)*
                Ok(self(cx, $($arg),*))
            }
        }
    };
}
functions!(A B C D E F G H I J);
