//! The places where the meetings leave something out. Each has its argument beside it.
//!
//! A test makes each in turn too eager, by one move, and must then find a puzzle that goes wrong. That
//! shows that the cut decides some case, and that the tests would notice a fault in it.

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(test, derive(strum::VariantArray))]
pub enum Cut {
    /// A rest whose robot cannot matter in time.
    RestByChain,
    /// A rest of a side group that the goal's robot cannot get to in time.
    RestByContact,
    /// A rest, by the lower bound.
    RestByBound,
    /// The same by the zones.
    RestByZones,
    /// A side group's rest, if the last blocker is none of its robots.
    RestWithOtherBlocker,
    /// A side group's rest that no other group could afford.
    SideRestFiled,
    /// A side group's rest that this group cannot afford.
    SideRestMet,
    /// A way through the partner's anchor.
    RoundTrip,
    /// The way home of a robot that has yet to turn.
    WayWithTurn,
    /// A meeting of two rests that have too little to spare for each other.
    MeetingBySpare,
    MeetingByBound,
    MeetingByZones,
    /// A side group that the goal's robot cannot get to in time.
    MeetingByContact,
    /// A meeting whose mover cannot matter afterwards.
    MeetingByChain,
    /// A dearer way to a group.
    DearerEdge,
    /// The cost of a track that the survey has reached, and of one that it has not.
    SurveyedTrack,
    /// One move more seldom shows here, so its fault takes such a track to be out of reach.
    UnsurveyedTrack,
}

/// The cut that a test has made too eager, if any.
#[derive(Clone, Copy, Debug, Default)]
pub struct Faults {
    #[cfg(test)]
    pub planted: Option<Cut>,
}

impl Faults {
    /// What a cut adds to a cost by mistake: nothing, outside the tests.
    #[inline(always)]
    #[cfg_attr(not(test), expect(unused_variables))]
    pub fn of(self, cut: Cut) -> u32 {
        #[cfg(test)]
        return u32::from(self.planted == Some(cut));
        #[cfg(not(test))]
        0
    }
}
