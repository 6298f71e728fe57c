// Package faddeeva provides the Faddeeva function w(z) and the error function
// family for complex arguments.
//
// Package [github.com/isomath/isomath/specfn] describes what all of isomath's functions promise.
package faddeeva
