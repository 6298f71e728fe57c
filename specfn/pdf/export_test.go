package pdf

// LogDensity is the logarithm that a likelihood takes of each density.
var LogDensity = logDensity[float64]
