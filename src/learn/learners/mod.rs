//! One file a learner.

/// Declares each module and lists its `LEARNER`.
macro_rules! learners {
    ($($module:ident,)*) => {
        $(mod $module;)*

        /// Every learner, in the order that controls offer them.
        pub(crate) static LEARNERS: &[&super::kind::LearnerKind] = &[$(&$module::LEARNER),*];
    };
}

learners! {
    q_learning,
    sarsa,
    double_q,
    qbea,
    edo,
    model_based,
    flip_model,
    policy_gradient,
    dqn,
}
