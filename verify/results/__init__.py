"""From sections to results: the loop over variants, twins, and the verdicts on claims."""
