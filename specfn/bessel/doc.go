// Package bessel provides Bessel functions and modified Bessel functions.
//
// Package [github.com/isomath/isomath/specfn] describes what all of isomath's functions promise.
package bessel
