//! The numbers of all the parts that tests vary. Each part's own `tuning` gives the reasons.

use super::beams::BeamTuning;
use super::core::CoreTuning;
use super::meetings::MeetingTuning;
use super::prices::PriceTuning;
use super::refutations::RefutationTuning;
use super::tables::TableTuning;

#[derive(Clone, Debug, Default)]
pub struct Tuning {
    pub core: CoreTuning,
    pub tables: TableTuning,
    pub refutations: RefutationTuning,
    pub prices: PriceTuning,
    pub beams: BeamTuning,
    pub meetings: MeetingTuning,
}
