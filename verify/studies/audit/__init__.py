"""Are the source's figures and statements right? Over twins, and over other seeds."""
