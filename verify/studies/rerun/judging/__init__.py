"""Sets stored output beside what the runs printed, and judges each figure and each line."""
