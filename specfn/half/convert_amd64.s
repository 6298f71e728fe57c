//go:build !purego

#include "textflag.h"

// Each converts 16 elements a turn if wide, and 8 a turn otherwise or for what is left.

TEXT ·widenVectors(SB), NOSPLIT, $0-25
	MOVQ dst+0(FP), DI
	MOVQ x+8(FP), SI
	MOVQ n+16(FP), CX
	XORL AX, AX
	CMPB wide+24(FP), $0
	JEQ  eight
	MOVQ CX, DX
	ANDQ $-16, DX
	JEQ  eight

sixteen:
	VCVTPH2PS (SI)(AX*2), Z0
	VMOVUPS   Z0, (DI)(AX*4)
	ADDQ      $16, AX
	CMPQ      AX, DX
	JLT       sixteen
	CMPQ      AX, CX
	JEQ       done

eight:
	VCVTPH2PS (SI)(AX*2), Y0
	VMOVUPS   Y0, (DI)(AX*4)
	ADDQ      $8, AX
	CMPQ      AX, CX
	JLT       eight

done:
	VZEROUPPER
	RET

// The $0 rounds to nearest, ties to even.
TEXT ·narrowVectors(SB), NOSPLIT, $0-25
	MOVQ dst+0(FP), DI
	MOVQ x+8(FP), SI
	MOVQ n+16(FP), CX
	XORL AX, AX
	CMPB wide+24(FP), $0
	JEQ  eight
	MOVQ CX, DX
	ANDQ $-16, DX
	JEQ  eight

sixteen:
	VMOVUPS   (SI)(AX*4), Z0
	VCVTPS2PH $0, Z0, (DI)(AX*2)
	ADDQ      $16, AX
	CMPQ      AX, DX
	JLT       sixteen
	CMPQ      AX, CX
	JEQ       done

eight:
	VMOVUPS   (SI)(AX*4), Y0
	VCVTPS2PH $0, Y0, (DI)(AX*2)
	ADDQ      $8, AX
	CMPQ      AX, CX
	JLT       eight

done:
	VZEROUPPER
	RET
