//! The way into machine code, and the functions that it calls.
//!
//! The code keeps its state in the registers that calls preserve, and the native stack aligned for a call. A call
//! of a script function is a native call too. To hand over, the code drops all of those at once: the frames have
//! everything, and a function that has lost its native caller returns to [`Vm::run_code`].

use std::ptr::NonNull;

use super::assembler::R;
use super::cache::{MemberCache, Way};
use crate::code::{Op, Proto, REGISTERS};
use crate::heap::Header;
use crate::vm::window::{Course, Surroundings, Window};
use crate::{Args, Class, Error, Host, Result, Value, Vm};

pub(in crate::vm) const IS_SUPPORTED: bool =
    cfg!(all(target_arch = "x86_64", any(target_os = "linux", windows)));

/// The innermost frame's first register.
pub(super) const REGS: R = R::Rbx;
/// The native stack pointer at the way in.
pub(super) const WAY_OUT: R = R::Rbp;
pub(super) const VM: R = R::R12;
pub(super) const RUN: R = R::R13;
/// The object of the root table.
pub(super) const ROOT: R = R::R14;
/// The operations left above [`Run::floor`]. A block is paid for at its start, if that leaves more than zero.
pub(super) const FUEL: R = R::R15;

/// The most calls that nest on the native stack, at 16 bytes each.
const MAX_NESTED: usize = 256;

#[derive(Clone, Copy, PartialEq)]
#[repr(u32)]
pub(super) enum Exit {
    /// The function that was entered has returned.
    Returned,
    /// A helper has brought the VM up to date, and perhaps left an error.
    Settled,
    /// The operation at [`Run::pc`] is for `step`.
    Step,
    /// The same, because it met something that its code does not expect.
    Failed,
    /// The same, because there is no code for it whatever it meets.
    Delegated,
}

/// One stay in machine code.
pub(super) struct Run<'a> {
    vm: *mut Vm,
    host: &'a mut dyn Host,
    is_bounded: bool,
    floor: i64,
    error: Option<Error>,
    pub exit: Exit,
    pub pc: u32,
    /// The code may push frames until there are so many.
    pub max_frames: usize,
    /// From [`call`]: the address of the code for the frame that it pushed, or zero. From [`step`]: the index of the
    /// next operation.
    pub next: usize,
}

/// What a helper returns: [`FUEL`] and [`REGS`], or null if the code is to hand over.
#[repr(C)]
pub(super) struct Resume(i64, *mut Value);

/// What came of [`attempt`].
#[derive(Clone, Copy, PartialEq)]
#[repr(u32)]
pub(super) enum Attempt {
    Done,
    Jumped,
    Declined,
    /// It is done, and has passed the memory limit.
    Exhausted,
}

impl Vm {
    /// # Safety
    /// `address` is the start of the block at which the innermost frame stands, and that block's facts hold.
    #[inline(always)]
    pub(super) unsafe fn run_code(
        &mut self,
        host: &mut dyn Host,
        address: usize,
        is_bounded: bool,
    ) -> Result<Exit> {
        let floor = self.budget.floor(is_bounded);
        let (fuel, registers) = (self.budget.left.saturating_sub(floor), self.registers());
        let floor = self.budget.left - fuel;
        let root = std::ptr::from_ref(self.root.header());
        let max_frames = self.frames.capacity().min(self.max_frames).min(self.frames.len() + MAX_NESTED);
        let vm = &raw mut *self;
        let mut run = Run {
            vm,
            host,
            is_bounded,
            floor,
            error: None,
            exit: Exit::Returned,
            pc: 0,
            max_frames,
            next: 0,
        };
        // SAFETY: the caller vouches for the address, and the rest is what the code expects.
        let (fuel, function) = unsafe { enter(address, registers, vm, &raw mut run, root, fuel) };
        match run.exit {
            Exit::Settled => return run.error.map_or(Ok(Exit::Settled), Err),
            // SAFETY: a function that returns passes on the count that its frame had of it.
            Exit::Returned => unsafe { crate::heap::release(NonNull::new_unchecked(function)) },
            Exit::Step | Exit::Failed | Exit::Delegated => self.frame_mut().pc = run.pc,
        }
        self.budget.left = fuel + run.floor;
        // Only a helper that settles leaves an error.
        std::mem::forget(run.error);
        Ok(run.exit)
    }

    #[inline(always)]
    fn registers(&self) -> *mut Value {
        self.stack.start().wrapping_add(self.frame().base as usize)
    }
}

/// Returns the fuel, and `rdi`.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
unsafe fn enter(
    address: usize,
    registers: *mut Value,
    vm: *mut Vm,
    run: *mut Run,
    root: *const Header,
    mut fuel: i64,
) -> (i64, *mut Header) {
    let function;
    // SAFETY: the code comes back with the stack as it was, and changes no register but the fuel, those that a
    // call may change and the two that are saved here.
    unsafe {
        std::arch::asm!(
            "push rbx", "push rbp", "push rax",
            "mov rbx, rdi", "lea rbp, [rsp - 8]",
            "call rax",
            "pop rax", "pop rbp", "pop rbx",
            in("rax") address, inout("rdi") registers => function,
            in("r12") vm, in("r13") run, in("r14") root, inout("r15") fuel,
            clobber_abi("sysv64"),
        );
    }
    (fuel, function)
}

#[cfg(not(target_arch = "x86_64"))]
unsafe fn enter(
    _: usize,
    _: *mut Value,
    _: *mut Vm,
    _: *mut Run,
    _: *const Header,
    _: i64,
) -> (i64, *mut Header) {
    unreachable!("no machine code is made for this system")
}

impl Run<'_> {
    /// Brings the budget up to date for `work`, and the fuel after it. It tells whether the code can go on.
    #[inline(always)]
    fn help(
        &mut self,
        fuel: i64,
        work: impl FnOnce(&mut Vm, &mut dyn Host, &mut usize) -> Result<bool>,
    ) -> Resume {
        // SAFETY: `run_code` does not use its VM while the code runs, and the code waits for this helper.
        let vm = unsafe { &mut *self.vm };
        vm.budget.left = fuel + self.floor;
        match work(vm, self.host, &mut self.next) {
            Ok(true) => {
                let fuel = vm.budget.left.saturating_sub(vm.budget.floor(self.is_bounded));
                self.floor = vm.budget.left - fuel;
                return Resume(fuel, vm.registers());
            }
            Ok(false) => {}
            Err(error) => self.error = Some(error),
        }
        self.exit = Exit::Settled;
        Resume(0, std::ptr::null_mut())
    }
}

/// Defines a function for the code to call. That follows System V's convention on Windows too, which Rust has a name
/// for only on x86-64.
macro_rules! helper {
    ($(#[$attribute:meta])* fn $($rest:tt)*) => { helper!([$(#[$attribute])*] [] $($rest)*); };
    ($(#[$attribute:meta])* unsafe fn $($rest:tt)*) => { helper!([$(#[$attribute])*] [unsafe] $($rest)*); };
    ([$($attributes:tt)*] [$($safety:tt)?] $($rest:tt)*) => {
        #[cfg(target_arch = "x86_64")]
        $($attributes)* pub(super) $($safety)? extern "sysv64" fn $($rest)*
        #[cfg(not(target_arch = "x86_64"))]
        $($attributes)* pub(super) $($safety)? fn $($rest)*
    };
}

helper! {
    /// Runs the common case of an operation.
    fn attempt(vm: &Vm, registers: &mut [Value; REGISTERS], op: &Op, proto: &Proto) -> Attempt {
        let around = Surroundings { heap: &vm.heap, methods: &vm.methods, root: &vm.root, proto };
        match Window(registers).attempt(op, &around) {
            None => Attempt::Declined,
            Some(_) if vm.heap.is_exhausted() => Attempt::Exhausted,
            Some(Course::On) => Attempt::Done,
            Some(Course::Jump) => Attempt::Jumped,
        }
    }
}

helper! {
    /// Runs an operation that is paid for, and that does not end the frame.
    fn step(run: &mut Run, fuel: i64, pc: u32, attempt: Attempt) -> Resume {
        run.help(fuel, |vm, host, next| {
            let frames = vm.frames.len();
            if attempt == Attempt::Exhausted {
                vm.frame_mut().pc = pc + 1;
            } else {
                vm.frame_mut().pc = pc;
                vm.step(host)?;
            }
            vm.heap.ensure_room(0)?;
            *next = vm.frame().pc as usize;
            Ok(vm.frames.len() == frames)
        })
    }
}

helper! {
    /// Makes a call that is paid for, and is no tail call of a closure.
    fn call(run: &mut Run, fuel: i64, pc: u32, operands: u32) -> Resume {
        let max_frames = run.max_frames;
        run.help(fuel, |vm, host, next| {
            let [dst, callee, this, count] = operands.to_le_bytes().map(usize::from);
            let frames = vm.frames.len();
            let frame = vm.frame_mut();
            frame.pc = pc + 1;
            let base = frame.base as usize;
            let args = Args { base: base + this, count };
            *next = 0;
            if let Value::Native(native) = &vm.stack[base + callee] {
                return vm.call_native(host, &native.clone(), args, base + dst).map(|()| true);
            }
            vm.invoke(host, vm.stack[base + callee].clone(), args, base + dst)?;
            vm.heap.ensure_room(0)?;
            if vm.frames.len() == frames {
                return Ok(true);
            }
            *next = vm.frame().closure.proto().machine.start.get();
            Ok(*next != 0 && frames < max_frames)
        })
    }
}

helper! {
    fn learn<'a>(cache: &'a MemberCache, class: &Class) -> Option<&'a Way> {
        cache.learn(class)
    }
}

helper! {
    /// # Safety
    /// The code has given up the object's last count.
    unsafe fn free(object: NonNull<Header>) {
        // SAFETY: the caller vouches for that.
        unsafe { crate::heap::free(object) }
    }
}
