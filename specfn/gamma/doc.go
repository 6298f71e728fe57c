// Package gamma provides the gamma function family.
//
// Package [github.com/isomath/isomath/specfn] describes what all of isomath's functions promise.
package gamma
