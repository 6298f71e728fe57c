// Package elem provides elementary functions that, unlike those of package
// math, give the same bits on every machine and in OpenCL formulas.
//
// Package [github.com/isomath/isomath/specfn] describes what all of isomath's functions promise.
package elem
