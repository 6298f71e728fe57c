//isomath:kernel

package pdf

import (
	. "github.com/isomath/isomath/internal/kernel"
	"github.com/isomath/isomath/internal/wofz"
)

// gaussian returns exp(-t²/2), with t = (x - mean)/sigma. The sign of sigma does not matter.
func gaussian[T Float](x, mean, sigma T) T {
	t := standard(x, mean, sigma)
	return expDown(T(T(-0.5*t) * t))
}

// bifurgauss returns the bifurcated Gaussian: [Gaussian] with sigmaL below the mean and sigmaR from there on.
func bifurgauss[T Float](x, mean, sigmaL, sigmaR T) T {
	sigma := sigmaR
	if x < mean {
		sigma = sigmaL
	}
	return gaussian(x, mean, nanUnless(!IsNaN(sigmaL) && !IsNaN(sigmaR), sigma))
}

// breitwigner returns 1/((x - mean)² + width²/4), the non-relativistic Breit–Wigner shape of a full width at half maximum.
func breitwigner[T Float](x, mean, width T) T {
	d, half := x-mean, T(0.5*width)
	sum := FMA(d, d, half*half)
	if Rare(sum > Pick[T](0x1p120, 0x1p1000)) {
		// The result may be subnormal.
		d, half = T(d*0x1p-60), T(half*0x1p-60)
		return T(0x1p-120 / FMA(d, d, half*half))
	}
	return T(1 / sum)
}

// A voigtLine has its Profile in multiples of 1/Unit, so that x - Mean cannot overflow where that would matter.
type voigtLine[T Float] struct {
	Mean, Width, Sigma, Unit T
	Profile                  wofz.VoigtWidths[T]
}

func voigtianSetup[T Float](mean, width, sigma T) voigtLine[T] {
	unit := T(1)
	if Abs(width)+Abs(sigma) > 0x1p100 {
		unit = 0.5
	}
	profile := wofz.VoigtSetup(Abs(T(sigma*unit)), Abs(T(0.5*unit*width)))
	return voigtLine[T]{Mean: mean, Width: width, Sigma: sigma, Unit: unit, Profile: profile}
}

// voigtian returns a Breit–Wigner of the given full width, convolved with a Gaussian. Its integral is √π.
// The signs of width and sigma do not matter.
//
// As in RooFit, the scale changes where a width is exactly zero:
//
//	Voigtian(x, mean, 0, sigma) = Gaussian(x, mean, sigma)
//	Voigtian(x, mean, width, 0) = BreitWigner(x, mean, width)
//	Voigtian(x, mean, 0, 0) = 1
func voigtian[T Float](x T, s voigtLine[T]) T {
	switch {
	case s.Width == 0 && s.Sigma == 0:
		return nanUnless[T](!IsNaN(x-s.Mean), 1)
	case s.Width == 0:
		return gaussian(x, s.Mean, s.Sigma)
	case s.Sigma == 0:
		return breitwigner(x, s.Mean, s.Width)
	}
	return T(sqrtPi * s.Unit * wofz.Voigt(FMA(x, s.Unit, -s.Mean*s.Unit), s.Profile))
}

// A crystalBall has its tail on the left, where (m - Mean)/Sigma < -Alpha.
type crystalBall[T Float] struct{ Mean, Sigma, Alpha, N, PerN T }

func cbshapeSetup[T Float](m0, sigma, alpha, n T) crystalBall[T] {
	if alpha < 0 {
		sigma = -sigma
	}
	// From this n on, the tail is an exponential to the last bit.
	n = AtMost(n, 0x1p100)
	return crystalBall[T]{Mean: m0, Sigma: nanUnless(n >= 0 && !IsNaN(alpha), sigma), Alpha: Abs(alpha), N: n, PerN: T(1 / n)}
}

// cbshape returns the Crystal Ball shape. With t = (m - m0)/sigma it is exp(-t²/2) down to t = -alpha, and below that
//
//	exp(-alpha²/2)·(1 - alpha·(t + alpha)/n)⁻ⁿ.
//
// A negative alpha mirrors the shape. n must not be negative; if it is +Inf the tail is an exponential.
func cbshape[T Float](m T, s crystalBall[T]) T {
	t := standard(m, s.Mean, s.Sigma)
	core := AtLeast(t, -s.Alpha)
	power := T(T(-0.5*core) * core)
	if t < core {
		z := T(T(s.Alpha*(core-t)) * s.PerN)
		if Rare(!(z < Pick[T](0x1p120, 0x1p1000))) {
			return cbshapeFar(m, core-t, power, s)
		}
		power = FMA(-s.N, quickLog1p(z), power)
	}
	return expDown(power)
}

// cbshapeFar is [cbshape] at a depth in the tail that overflows, or does when it is scaled.
func cbshapeFar[T Float](m, depth, power T, s crystalBall[T]) T {
	log := logSize(depth)
	if depth == Inf[T]() {
		log = logStandard(m, s.Mean, s.Sigma)
	}
	if s.N > 0 && s.Alpha > 0 {
		power = FMA(-s.N, softPlus(logRatio(addLogs(log, logSize(s.Alpha)), s.N)), power)
	}
	return expTimesFar(Pair[T]{Hi: power}, 1)
}
