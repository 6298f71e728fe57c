package pdf

// LogDensity is the logarithm that a likelihood takes of each density.
func LogDensity(p float64) float64 { return startLog(p).value() }
