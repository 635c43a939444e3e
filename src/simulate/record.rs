//! What is noted of one run as it goes.

use crate::mdp::Objective;

pub(crate) struct RunRecord<'a> {
    objectives: &'a [Objective],
    /// The time and fitness at the start and at each new best.
    pub path: Vec<[f64; 2]>,
    /// One for each objective.
    pub scores: Vec<f64>,
    fitness: f64,
}

impl<'a> RunRecord<'a> {
    pub(crate) fn new(objectives: &'a [Objective]) -> Self {
        Self { objectives, path: Vec::new(), scores: Vec::new(), fitness: 0.0 }
    }

    pub(crate) fn start(&mut self, fitness: f64) {
        self.fitness = fitness;
        self.path.clear();
        self.path.push([0.0, fitness]);
        self.scores.clear();
        self.scores.extend(self.objectives.iter().map(|&objective| match objective {
            Objective::Target(goal) if fitness < goal => f64::INFINITY,
            Objective::Target(_) | Objective::Discounted(_) => 0.0,
            Objective::Budget(_) => fitness,
        }));
    }

    /// Notes the parent's fitness at a time, and says whether it has risen.
    #[inline]
    pub(crate) fn note(&mut self, time: f64, fitness: f64) -> bool {
        let gain = fitness - std::mem::replace(&mut self.fitness, fitness);
        if gain == 0.0 {
            return false;
        }
        for (score, &objective) in self.scores.iter_mut().zip(self.objectives) {
            match objective {
                Objective::Target(goal) if fitness >= goal => *score = score.min(time),
                Objective::Budget(budget) if time <= budget as f64 => *score = fitness,
                Objective::Discounted(discount) => *score += libm::pow(discount, time - 1.0) * gain,
                Objective::Target(_) | Objective::Budget(_) => {}
            }
        }
        if fitness > self.path[self.path.len() - 1][1] {
            self.path.push([time, fitness]);
        }
        gain > 0.0
    }
}
