// The learner's pages.
