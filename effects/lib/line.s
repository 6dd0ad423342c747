; Lines by the blitter, in one plane. Nothing is clipped: both ends must lie in the plane, and less
; than 1,024 pixels apart. The routines return while the blitter is still drawing.
;
; Those that draw take a0 = the plane, d0.w, d1.w = x and y of one end, d2.w, d3.w = of the other.

	include	"effect.i"

LINE_DMA	= SRCA|SRCC|DEST
LINE_WIDTH	= 2			; what BLTSIZE must hold for a line

	section	code

; Call this before the first line, and again after any other blit. d0.w = bytes from row to row.
Line_Begin::
	move.w	d0,RowBytes
	BLIT_WAIT
	move.w	d0,bltcmod(a6)
	move.w	d0,bltdmod(a6)
	move.l	#-1,bltafwm(a6)
	move.w	#$8000,bltadat(a6)
	rts

; Sets every pixel of the line, both ends included.
Line_Draw::
	movem.l	d0-d6/a0-a1,-(sp)
	moveq	#-1,d4
	bra	SetPixels

; Sets the pixels that the pattern in d4.w picks. It starts with bit 15, at the upper end.
Line_DrawPattern::
	movem.l	d0-d6/a0-a1,-(sp)
SetPixels:
	bsr	Line_DrawQuickly
	movem.l	(sp)+,d0-d6/a0-a1
	rts

; An edge for a fill: inverts one pixel in every row but the top one, so that a closed outline has
; an even number in each row.
Line_DrawEdge::
	movem.l	d0-d6/a0-a1,-(sp)
	moveq	#-1,d4
	move.l	#(LINE_DMA|(BLT_A^BLT_C))<<16|ONEDOT|LINEMODE,d5
	bsr	Aim
	lea	Discard,a1		; only the first pixel goes to BLTDPT
	bsr	StartLine
	movem.l	(sp)+,d0-d6/a0-a1
	rts

; As Line_DrawPattern, but changes d0-d6 and a0-a1.
Line_DrawQuickly::
	move.l	#(LINE_DMA|(BLT_A&BLT_B)|BLT_C)<<16|15<<12|LINEMODE,d5
	bsr	Aim
	move.l	a0,a1

StartLine:
	lsl.w	#2,d3
	move.w	d2,d0
	add.w	d0,d0
	move.w	d3,d1
	sub.w	d0,d1			; the error: 4 short - 2 long
	bpl	.size
	or.w	#SIGNFLAG,d5
.size	move.w	d1,d6
	sub.w	d0,d6
	addq.w	#1,d2
	lsl.w	#6,d2
	addq.w	#LINE_WIDTH,d2
	BLIT_WAIT
	move.l	d5,bltcon0(a6)
	move.w	d4,bltbdat(a6)
	move.w	d1,bltapt+2(a6)
	move.w	d3,bltbmod(a6)		; added to the error by a straight step
	move.w	d6,bltamod(a6)		; and by a diagonal one
	move.l	a0,bltcpt(a6)
	move.l	a1,bltdpt(a6)
	move.w	d2,bltsize(a6)
	rts

; Moves a0 to the word of the upper end, and adds its bit and the octant to BLTCON0 and 1 in d5.
; Returns d2 = the long side and d3 = the short one.
Aim:
	cmp.w	d1,d3
	bge	.down
	exg	d0,d2
	exg	d1,d3
.down	sub.w	d1,d3
	sub.w	d0,d2
	mulu	RowBytes(pc),d1
	add.l	d1,a0
	moveq	#15,d1
	and.w	d0,d1
	ror.l	#4,d1
	or.l	d1,d5
	lsr.w	#4,d0
	add.w	d0,d0
	add.w	d0,a0
	moveq	#SUD,d0			; the octant if the line is flat
	moveq	#0,d1			; and if it is steep
	tst.w	d2
	bpl	.slope
	neg.w	d2
	moveq	#SUD|AUL,d0
	moveq	#SUL,d1
.slope	cmp.w	d3,d2
	bge	.octant
	exg	d2,d3
	move.w	d1,d0
.octant	or.w	d0,d5
	rts

RowBytes:	dc.w	0

	section	bss_c

Discard:	ds.w	1
