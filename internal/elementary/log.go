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
	arg := reduceLog(x)
	row := Row[T](&logReciprocals, arg.Row)
	r := FMA(arg.M, row[0], -1)

	// The high words of ln 2 and log c lie on one coarse grid, so their sum is exact.
	ln2 := PairOf(Coeffs[T](&ln2Coarse))
	head := FastTwoSum(FMA(arg.N, ln2.Hi, row[1]), r)
	tail := FMA(arg.N, ln2.Lo, row[2]) + head.Lo
	return Pair[T]{Hi: head.Hi, Lo: FMA(r*r, Poly(Coeffs[T](&logSeries), r), tail)}
}

// AddLog returns s + log x, with an absolute error far below an ULP of an ULP of 1.
func AddLog[T Float](s Triple[T], x T) Triple[T] {
	arg := reduceLog(x)
	row := Row[T](&logFine, arg.Row)
	r := FMA(arg.M, row[0], -1)
	square := TwoProd(r, r)
	s = s.AddScaled(TripleOf(Coeffs[T](&ln2Fine)), arg.N).AddScaled(TripleOf(row[1:]), 1).Plus(r).Add(square.Times(-0.5))
	return s.Add(PairPoly(Coeffs[T](&logFineSeries), Pair[T]{Hi: r}).Mul(square).Times(r))
}

// A logArgument is 2^N·M, with the row of the tables that M falls in.
type logArgument[T Float] struct {
	N, M T
	Row  int32
}

func reduceLog[T Float](x T) logArgument[T] {
	var lifted int32
	if x < Pick[T](0x1p-126, 0x1p-1022) {
		x = T(x * 0x1p64)
		lifted = 64
	}
	bits := FractionBits[T]()
	offset := HighWord(x) - HighWord[T](logFrom)
	n := offset >> bits
	return logArgument[T]{T(n - lifted), WithHighWord(x, HighWord(x)-n<<bits), offset >> (bits - 4) & 15}
}

// LogPair is [Log] for a tight pair.
func LogPair[T Float](x Pair[T]) Pair[T] {
	return Log(x.Hi).Plus(T(x.Lo / x.Hi))
}
