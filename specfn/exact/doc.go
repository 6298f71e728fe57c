// Package exact provides operations whose results are exact or exactly rounded.
//
// Addition, subtraction, multiplication, division, the reciprocal, the square root
// and FMA round up, down or toward zero as IEEE 754 defines it, subnormal results
// included. A result too large for its type becomes an infinity only if it is
// rounded away from zero, and the largest finite value otherwise.
//
// The rest are those of C's exact functions that Go's math lacks, or for which it
// and OpenCL give different results. docs/porting.md spells the others.
//
// Package [github.com/isomath/isomath/specfn] describes what all of isomath's functions promise.
package exact
