//isomath:kernel

package elementary

import . "github.com/isomath/isomath/internal/kernel"

// Log returns log x for a finite x > 0, with an absolute error of about 2⁻⁸ ULP of 1.
//
// With x = 2ⁿ·m and m between 0.7 and 1.4, a table gives a five-bit c near 1/m:
//
//	log x = n·ln 2 - log c + log(1 + r),  r = m·c - 1.
//
// Because c is short, r is exact. Around m = 1 the table has c = 1, so there the
// error is small in relative terms too.
func Log[T Float](x T) Pair[T] {
	var lifted int32
	if x < Pick[T](0x1p-126, 0x1p-1022) {
		x = T(x * 0x1p64)
		lifted = 64
	}
	bits := FractionBits[T]()
	offset := HighWord(x) - HighWord[T](logFrom)
	n := offset >> bits
	m := WithHighWord(x, HighWord(x)-n<<bits)
	row := Row[T](&logReciprocals, offset>>(bits-4)&15)
	r := FMA(m, row[0], -1)

	// The high words of ln 2 and log c lie on one coarse grid, so their sum is exact.
	ln2, k := PairOf(Coeffs[T](&ln2Coarse)), T(n-lifted)
	head := FastTwoSum(FMA(k, ln2.Hi, row[1]), r)
	tail := FMA(k, ln2.Lo, row[2]) + head.Lo
	return Pair[T]{Hi: head.Hi, Lo: FMA(r*r, Poly(Coeffs[T](&logSeries), r), tail)}
}

// LogPair is [Log] for a tight pair.
func LogPair[T Float](x Pair[T]) Pair[T] {
	return Log(x.Hi).Plus(T(x.Lo / x.Hi))
}
