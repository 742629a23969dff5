//! Takes a list of NewGRFs through the game's stages. Each stage reads every file from its start.

mod action0;
mod control;
mod graphics;
mod messages;
mod parameters;
mod property_sizes;
mod tracks;

use std::borrow::Cow;
use std::collections::VecDeque;
use std::mem;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::callbacks::{Constants, GroupsBuilder};
use crate::definitions::{Cargoes, Change, Changed, TrackType};
use crate::reader::Reader;
use crate::resources::{Answer, Question, Tables};
use crate::sprite_sets::{SpriteSets, sprites_after};
use crate::{
    Ask, Disabling, Environment, Grf, GrfFile, GrfId, Loaded, Origin, Palette, Reason, Remark, RemarkKind,
    Status,
};

pub(crate) const MAX_GRFS: usize = 255;
/// The work that one stage may spend on a file, beyond twice that of reading it once. A byte costs 1.
const SPARE_WORK: usize = 2_000_000;
const WORK_PER_SPRITE: usize = 8;
/// The global variables that keep their values once loading is over.
const CONSTANTS: [u8; 10] = [0x03, 0x0B, 0x0D, 0x0E, 0x11, 0x1B, 0x1D, 0x1E, 0x21, 0x22];

type Result<T = ()> = std::result::Result<T, Reason>;

/// The readings of a file, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// Finds the labels that skips jump to.
    Labels,
    Initialisation,
    /// Cargoes, types of track and sprites are settled, so that every file can then rely on them.
    Reservation,
    Activation,
}

/// A NewGRF to load.
#[derive(Clone, Debug)]
pub struct Selected {
    pub file: Arc<GrfFile>,
    /// `None` for the file's own defaults.
    pub parameters: Option<Vec<u32>>,
    /// `None` for the one that the file asks for.
    pub palette: Option<Palette>,
}

impl Selected {
    pub fn new(file: impl Into<Arc<GrfFile>>) -> Self {
        Self { file: file.into(), parameters: None, palette: None }
    }
}

/// Loads NewGRFs in this order. One that is at fault is disabled, as in the game, and the others go on.
pub fn load(selection: &[Selected], environment: &Environment) -> Loaded {
    load_without(None, selection, environment)
}

/// Loads them as a game would in which the feature test for one extension fails.
pub(crate) fn load_without(
    extension: Option<&'static str>,
    selection: &[Selected],
    environment: &Environment,
) -> Loaded {
    let mut loader = Loader { withheld: extension, ..Loader::new(selection, environment) };
    loader.admit();
    for stage in [Stage::Labels, Stage::Initialisation, Stage::Reservation, Stage::Activation] {
        loader.run(stage);
    }
    loader.finish()
}

/// A NewGRF's state as the others see it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum State {
    #[default]
    Unknown,
    /// It passed its Action 8 in an earlier stage.
    Waiting,
    /// It passed its Action 8 in this stage.
    Active,
    Disabled,
    /// The game would not have it in its list at all.
    Refused,
}

/// What is kept about a NewGRF from stage to stage, and no longer.
#[derive(Default)]
struct Progress {
    state: State,
    has_changed_the_game: bool,
    /// The sprites that define each label, in order.
    labels: FxHashMap<u8, Vec<u32>>,
    /// Sprites as Action 6 left them. They stay so in later stages.
    patched: FxHashMap<u32, Vec<u8>>,
    /// What resource management said during reservation, by sprite.
    answers: FxHashMap<u32, VecDeque<(Question, Answer)>>,
    /// For each feature and own ID, the place in that feature's list.
    defined: FxHashMap<(u8, u16), usize>,
    sounds: u16,
    badges: u32,
    /// The sprites that have given a message or a feature test, and what is on record of other kinds.
    heard: FxHashSet<u32>,
    asks: FxHashSet<Ask>,
    remarks: FxHashSet<RemarkKind>,
    /// The newest release that one of its properties needs.
    needs: Option<(u8, Remark)>,
    groups: GroupsBuilder,
}

/// The state of one reading of one file.
#[derive(Default)]
struct Pass {
    origin: Origin,
    /// The sprite to read next.
    next: u32,
    work: usize,
    /// Variable 99, under the rules of TTDPatch.
    id_offset: u32,
    sets: SpriteSets,
}

struct Loader {
    loaded: Loaded,
    progress: Vec<Progress>,
    /// The NewGRFs that the game would have in its list.
    listed: Vec<usize>,
    tables: Tables,
    /// The first bid for each original, by feature.
    overridden: FxHashMap<(u8, u8), (Origin, u16)>,
    stage: Stage,
    pass: Pass,
    /// An extension whose feature test is to fail.
    withheld: Option<&'static str>,
}

impl Loader {
    fn new(selection: &[Selected], environment: &Environment) -> Self {
        let loaded = Loaded {
            environment: environment.clone(),
            grfs: selection.iter().map(|selected| Grf::new(selected, environment)).collect(),
            cargoes: Cargoes::new(environment.climate),
            industries: Vec::new(),
            industry_tiles: Vec::new(),
            houses: Vec::new(),
            overrides: Vec::new(),
            removals: Vec::new(),
            rail_types: [b"RAIL", b"ELRL", b"MONO", b"MGLV"].map(|it| TrackType::original(it, false)).into(),
            road_types: vec![TrackType::original(b"ROAD", false), TrackType::original(b"ELRL", true)],
            rail_costs: [8, 12, 16, 24],
            changes: Vec::new(),
            claims: Vec::new(),
            snow_line: None,
            misc_features: 0,
        };
        Self {
            loaded,
            progress: selection.iter().map(|_| Progress::default()).collect(),
            listed: Vec::new(),
            tables: Tables::new(environment),
            overridden: FxHashMap::default(),
            stage: Stage::Labels,
            pass: Pass::default(),
            withheld: None,
        }
    }

    /// Refuses the files that the game drops when it reads its configuration.
    fn admit(&mut self) {
        for grf in 0..self.progress.len() {
            let file = self.loaded.grfs[grf].file.clone();
            self.pass.origin = Origin { grf, sprite: file.header };
            let twin = self.listed.iter().find(|&&other| self.loaded.grfs[other].id() == file.id);
            let refusal = match twin {
                _ if !(2..=8).contains(&file.format) => Some(Reason::Format(file.format)),
                Some(&grf) => {
                    Some(Reason::Duplicate(Origin { grf, sprite: self.loaded.grfs[grf].file.header }))
                }
                None => (self.listed.len() == MAX_GRFS).then_some(Reason::TooMany),
            };
            if let Some(reason) = refusal {
                self.disable(grf, Some(file.header), reason);
                self.progress[grf].state = State::Refused;
                continue;
            }
            self.listed.push(grf);
            if file.id.is_system() {
                self.remark(RemarkKind::SystemId);
            }
            if let Some(sprite) = file.container.dangling().next() {
                self.pass.origin.sprite = sprite;
                self.remark(RemarkKind::MissingImage);
            }
        }
    }

    fn run(&mut self, stage: Stage) {
        self.stage = stage;
        for progress in self.progress.iter_mut().filter(|it| it.state == State::Active) {
            progress.state = State::Waiting;
        }
        for grf in 0..self.progress.len() {
            match (self.progress[grf].state, stage) {
                (State::Disabled | State::Refused, _) | (State::Unknown, Stage::Reservation) => {}
                _ => {
                    self.pass = Pass { origin: Origin { grf, sprite: 0 }, next: 1, ..Pass::default() };
                    if let Err(reason) = self.read_file() {
                        self.disable(grf, Some(self.pass.origin.sprite), reason);
                    }
                }
            }
        }
    }

    fn read_file(&mut self) -> Result {
        let file = self.grf().file.clone();
        let count = file.container.sprite_count();
        let once = file.container.offset(count - 1).unwrap_or(0) + WORK_PER_SPRITE * count as usize;
        let last = file.container.pseudo(count - 1).map_or(0, <[u8]>::len);
        let allowed = 2 * (once + last) + SPARE_WORK;
        while self.pass.next < count {
            let sprite = self.pass.next;
            (self.pass.origin.sprite, self.pass.next) = (sprite, sprite + 1);
            let stored = file.container.pseudo(sprite).ok_or(Reason::UnexpectedImage)?;
            let bytes = self.own().patched.get(&sprite).map_or(Cow::Borrowed(stored), |it| it.clone().into());
            self.pass.work += bytes.len() + WORK_PER_SPRITE;
            if self.pass.work > allowed {
                return Err(Reason::Endless);
            }
            self.act(Reader::new(&bytes))?;
        }
        Ok(())
    }

    fn act(&mut self, mut body: Reader<'_>) -> Result {
        use Stage::*;
        let action = body.byte()?;
        if matches!(action, 0x01 | 0x05 | 0x0A | 0x11 | 0x12) {
            self.pass.next = self.pass.next.saturating_add(sprites_after(action, body)?);
            return self.take_sprites(action, body);
        }
        let sprite = self.pass.origin.sprite;
        match (action, self.stage) {
            (0x10, Labels) => self.own().labels.entry(body.byte()?).or_default().push(sprite),
            (_, Labels) => {}
            (0x00, Reservation | Activation) => self.set_properties(body)?,
            (0x02, Activation) => self.define_group(body)?,
            (0x03, Activation) => self.attach_groups(body)?,
            (0x04, Activation) => self.define_texts(body)?,
            (0x06, _) => self.patch_next(body)?,
            (0x07, Reservation | Activation) | (0x09, _) => self.skip_if(body)?,
            (0x08, _) => self.header(body)?,
            (0x0B, _) => self.message(body)?,
            (0x0D, _) => self.compute(body)?,
            (0x0E, _) => self.switch_off(body)?,
            (0x0F, Initialisation) => {
                let format = self.grf().format;
                self.grf().town_names.define(body, sprite, format)?;
            }
            (0x13, Activation) => self.translate(body)?,
            (0x14, Initialisation) => self.test_features(body),
            _ => {}
        }
        Ok(())
    }

    fn finish(mut self) -> Loaded {
        for (grf, progress) in mem::take(&mut self.progress).into_iter().enumerate() {
            let today = self.loaded.environment.today;
            let constant = |&number| Some((number, self.loaded.global_variable(grf, number, &today)?));
            let globals = CONSTANTS.iter().filter_map(constant).collect();
            let it = &mut self.loaded.grfs[grf];
            it.groups = progress.groups.finish(Constants { parameters: it.parameters.clone(), globals });
            if matches!(progress.state, State::Unknown | State::Waiting) {
                let (sprite, stage) = (Some(it.file.header), Stage::Activation);
                it.status = Status::Disabled(Disabling { reason: Reason::HeaderSkipped, sprite, stage });
            }
            let has_left_any = !it.town_names.styles.is_empty() || !it.replacements.is_empty();
            it.is_partly_loaded = !it.is_active() && (progress.has_changed_the_game || has_left_any);
            it.remarks.extend(progress.needs.map(|(_, remark)| remark));
            it.remarks.sort_by_key(|remark| remark.sprite);
        }
        self.loaded.industries.sort_by_key(|it| (it.defined.grf, it.id));
        self.loaded.houses.sort_by_key(|it| (it.defined.grf, it.id));
        self.loaded.claims = self.tables.claims;
        self.loaded
    }

    /// The NewGRF that is being read.
    fn grf(&mut self) -> &mut Grf {
        &mut self.loaded.grfs[self.pass.origin.grf]
    }

    fn own(&mut self) -> &mut Progress {
        &mut self.progress[self.pass.origin.grf]
    }

    /// The first reason stands.
    fn disable(&mut self, grf: usize, sprite: Option<u32>, reason: Reason) {
        if mem::replace(&mut self.progress[grf].state, State::Disabled) != State::Disabled {
            self.loaded.grfs[grf].status = Status::Disabled(Disabling { reason, sprite, stage: self.stage });
        }
    }

    /// Finds the first NewGRF whose ID agrees in the bits of `mask`, and notes that it was looked for.
    fn ask(&mut self, id: u32, mask: u32) -> Option<usize> {
        let agrees = |&grf: &usize| (self.loaded.grfs[grf].id().number() ^ id) & mask == 0;
        let found = self.listed.iter().copied().find(agrees);
        let ask = Ask { sprite: self.pass.origin.sprite, id: GrfId::from_number(id), found };
        if found != Some(self.pass.origin.grf) && self.own().asks.insert(ask) {
            self.grf().asks.push(ask);
        }
        found
    }

    /// Each remark is made once, at the first sprite that it holds for.
    fn remark(&mut self, kind: RemarkKind) {
        let sprite = self.pass.origin.sprite;
        if self.own().remarks.insert(kind) {
            self.grf().remarks.push(Remark { sprite, kind });
        }
    }

    fn knows(&mut self, feature: u8) -> bool {
        let is_known = self.loaded.environment.version.knows(feature);
        if !is_known {
            self.remark(RemarkKind::UnknownFeature(feature));
        }
        is_known
    }

    /// An ID as variable 99 shifts it.
    fn shifted(&self, id: u16) -> u16 {
        id.wrapping_add(self.pass.id_offset as u16)
    }

    fn record(&mut self, feature: u8, id: u16, what: Changed) {
        self.own().has_changed_the_game = true;
        self.loaded.changes.push(Change { origin: self.pass.origin, stage: self.stage, feature, id, what });
    }
}
