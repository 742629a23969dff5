//! The methods of `Test` that call a NewGRF's callbacks and read its storage.

use coupler_newgrf::callbacks::Call;
use coupler_squirrel_vm::{Result, Value, Vm};
use coupler_world::economy::{Storage, Subject};
use coupler_world::{TileIndex, World};

use super::bench::{Bench, Method, fail};
use super::options::{Given, Options, unknown};

pub(super) const METHODS: &[Method] = &[
    ("Callback(options)", callback),
    ("Register(index)", |bench, _, args| {
        if bench.registers.is_empty() {
            return Err(fail("there are no registers before the first Test.Callback"));
        }
        let index: usize = Given::new("index", &args[0]).number()?;
        let value =
            bench.registers.get(index).ok_or_else(|| fail(format!("there is no register {index:#X}")))?;
        Ok(Value::Int(value.cast_signed().into()))
    }),
    ("Storage(industry, index)", |bench, _, args| {
        let world = bench.session.world();
        let id = Given::new("industry", &args[0]).industry(world)?;
        if world.industry_type(id).is_none_or(|kind| kind.source.is_none()) {
            return Err(fail(format!("{} is of no NewGRF", world.industry_name(id).unwrap_or_default())));
        }
        stored(world.economy().industries().get(id).map(|industry| &industry.storage), &args[1])
    }),
    ("TownStorage(town, index, grfid?)", |bench, _, args| {
        let world = bench.session.world();
        let town = Given::new("town", &args[0]).town(world)?;
        stored(world.town_storage(town, grfid(world, &args[2])?), &args[1])
    }),
];

fn stored(storage: Option<&Storage>, index: &Value) -> Result<Value> {
    let index: u8 = Given::new("index", index).number()?;
    Ok(Value::Int(storage.map_or(0, |storage| storage.get(index.into())).into()))
}

/// The NewGRF whose ID is written as `coupler check` shows it. It may be left out if there is only one.
fn grfid(world: &World, written: &Value) -> Result<u32> {
    let grfs = world.base_data().newgrfs().map_or(&[][..], |loaded| &loaded.grfs);
    let ids: Vec<_> = grfs.iter().map(|grf| grf.id().to_string()).collect();
    let known: Vec<_> = ids.iter().map(String::as_str).collect();
    let index = match Given::new("grfid", written).optional(Given::text)? {
        None if grfs.len() == 1 => 0,
        None => return Err(unknown("`grfid` must say which NewGRF's storage is meant".into(), "", &known)),
        Some(id) => known
            .iter()
            .position(|known| known.eq_ignore_ascii_case(&id))
            .ok_or_else(|| unknown(format!("there is no NewGRF {id}"), &id, &known))?,
    };
    Ok(grfs[index].id().number())
}

/// What the callback stores is kept, and its result is not acted on.
fn callback(bench: &mut Bench, _: &mut Vm, args: &[Value]) -> Result<Value> {
    let options =
        Options::new(&args[0], &["callback", "industry", "industry_type", "tile", "var10", "var18"])?;
    let world = bench.session.world();
    let subjects = [
        options.get("industry").optional(|it| it.industry(world).map(Subject::Industry))?,
        options.get("industry_type").optional(|it| it.number().map(Subject::Type))?,
        options.get("tile").optional(|it| it.number().map(|tile| Subject::Tile(TileIndex(tile))))?,
    ];
    let [subject] = subjects.into_iter().flatten().collect::<Vec<_>>()[..] else {
        return Err(fail("give one of `industry`, `industry_type` and `tile`"));
    };
    if matches!(subject, Subject::Tile(tile) if !world.map().is_valid(tile)) {
        return Err(fail("`tile` is not on the map"));
    }
    // Either sign will do for 32 bits.
    let bits = |given: &Given| given.number::<u32>().or_else(|_| given.number().map(i32::cast_unsigned));
    let variable = |name| options.get(name).optional(bits).map(Option::unwrap_or_default);
    let call = Call {
        callback: options.get("callback").number()?,
        var10: variable("var10")?,
        var18: variable("var18")?,
    };
    let reply = bench.env().world.run_callback(subject, call, &[]);
    bench.require_no_errors()?;
    let reply = reply.ok_or_else(|| fail("no NewGRF has callbacks for this industry, type or tile"))?;
    bench.registers = reply.registers;
    Ok(reply.result.map_or(Value::Null, |result| Value::Int(result.into())))
}
