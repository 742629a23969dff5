//! What a savegame holds for AIs: those that were running, and each company's random numbers.

use coupler_savegame::{Result, Savegame};
use serde::{Deserialize, Serialize};

use crate::saved_script::parse_settings;
use crate::{Company, CompanyId, Id, Pool, SavedScript};

/// The game's own generator, of which it keeps one for each company's AI.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct AiRandom([u32; 2]);

impl AiRandom {
    pub fn from_bits(bits: u64) -> Self {
        Self([(bits >> 32) as u32, bits as u32])
    }

    pub fn to_bits(self) -> u64 {
        u64::from(self.0[0]) << 32 | u64::from(self.0[1])
    }

    /// Another stream for every seed. Seed 0 leaves it as it is.
    pub fn varied(self, seed: u64) -> Self {
        let mut noise = crate::Random::new(seed);
        if seed == 0 { self } else { Self(self.0.map(|word| word ^ noise.next_u32())) }
    }

    pub fn draw(&mut self) -> u32 {
        let [sum, last] = self.0;
        let drawn = sum.rotate_right(3).wrapping_sub(1);
        self.0 = [(last ^ 0x1234_567F).rotate_right(7).wrapping_add(sum).wrapping_add(1), drawn];
        drawn
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedAis {
    /// In the order of their companies.
    pub running: Vec<(CompanyId, SavedScript)>,
    /// By company.
    streams: Vec<AiRandom>,
}

impl SavedAis {
    pub(crate) fn load(save: &Savegame, companies: &Pool<CompanyId, Company>) -> Result<Self> {
        let running = Pool::<CompanyId, _>::load(save, "AIPL", |record| {
            if !companies.get(CompanyId(record.index() as u8)).is_some_and(|company| company.is_ai) {
                return Ok(None);
            }
            let ai = record.running_ai(save.version())?;
            let (version, settings) = (Some(ai.version).filter(|&it| it != -1), parse_settings(&ai.settings));
            // The game's stand-in for a missing AI has a name that no add-on can have.
            let is_real = !ai.name.is_empty() && ai.name != "%_dummy";
            Ok(is_real.then(|| SavedScript {
                name: ai.name,
                version,
                settings,
                data: ai.data,
                strings: Vec::new(),
            }))
        })?;
        let running = running.iter().map(|(company, ai)| (company, ai.clone())).collect();
        Ok(Self { running, streams: load_streams(save)? })
    }

    /// Where the random numbers of a company's AI stood when the game was saved.
    pub fn random(&self, company: CompanyId) -> AiRandom {
        self.streams.get(company.index()).copied().unwrap_or_default()
    }
}

/// OpenTTD 14 saves the streams. For an older savegame it seeds each from the game's own.
fn load_streams(save: &Savegame) -> Result<Vec<AiRandom>> {
    let read = |record: &coupler_savegame::Record, name: &str| {
        Ok(AiRandom([record.int(&format!("{name}[0]"))?, record.int(&format!("{name}[1]"))?]))
    };
    if save.has("SRND") {
        return save.records("SRND")?.take(CompanyId::LIMIT).map(|record| read(&record?, "state")).collect();
    }
    let mut of_the_game = read(&save.single("DATE")?, "random_state")?;
    Ok((0..CompanyId::LIMIT).map(|_| AiRandom([of_the_game.draw(); 2])).collect())
}
