UAE_TRAP	= $f0ff60

Main:	lea	UAE_TRAP,a0
	if	FAULT!=1
	cmp.w	#$4eb9,(a0)
	beq	Call
	cmp.w	#$a00e,(a0)
	bne	Done
	endc
Call:	pea	0.w
	pea	0.w
	pea	0.w
	pea	0.w
	pea	88.w			; an idle mark
Culprit:
	jsr	(a0)
	lea	20(sp),sp
	bra	Done
