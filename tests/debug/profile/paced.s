; A double-buffered effect whose cost and pace a test sets, by patching the words after 'KNOB'.
; Picture n shows the number n. A round of Work or Heavy is 454 cycles: one raster line.

	include	"effect.i"

BY_BEAM		= 0			; ways to wait
BY_COUNTER	= 1
BY_STOP		= 2
IN_INTERRUPT	= 3			; which does the work too

BURN	macro
	bra.s	.test\@
.round\@
	rept	3
	lsl.l	d2,d1			; 134 cycles
	endr
	lsl.l	d3,d1			; 42
.test\@	dbf	d0,.round\@		; 10
	endm

	section	code

Start::	lea	CUSTOM,a6
	move.w	#$7fff,intena(a6)
	move.w	#$7fff,dmacon(a6)
	move.w	#$7fff,intreq(a6)
	move.l	#Blank,$6c.w
	move.l	#Super,$80.w
	trap	#0
Super:	moveq	#63,d2
	moveq	#17,d3
	moveq	#0,d7			; counts pictures
	move.l	#Copper,cop1lc(a6)
	move.w	#0,copjmp1(a6)
	bsr	Swap
	move.w	#DMAF_SETCLR|DMAF_MASTER|DMAF_RASTER|DMAF_COPPER|DMAF_BLITTER,dmacon(a6)
	move.w	#INTF_SETCLR|INTF_INTEN|INTF_VERTB,intena(a6)
	move.w	#$2000,sr
	cmp.w	#IN_INTERRUPT,Way
	bne.s	Main
Rest:	bra.s	Rest

Main:	bsr	Wait
	bsr	Draw
	bra.s	Main

Wait:	cmp.w	#BY_COUNTER,Way
	beq.s	.count
	bhi.s	.stop
.leave	cmp.b	#100,vhposr(a6)
	beq.s	.leave
.beam	cmp.b	#100,vhposr(a6)
	bne.s	.beam
	rts
.count	move.w	Frames(pc),d0
.same	cmp.w	Frames(pc),d0
	beq.s	.same
	rts
.stop	stop	#$2000
	rts

Blank:	move.w	#INTF_VERTB,intreq(a6)
	addq.w	#1,Frames
	cmp.w	#IN_INTERRUPT,Way
	bne.s	.done
	bsr	Draw
.done	rte

Draw:	addq.w	#1,d7
	move.w	BlitRows(pc),d0
	beq.s	.work
	bsr	Clear
.work	bsr	Work
	cmp.w	HeavyAt(pc),d7
	bne.s	.show
	bsr	Heavy
.show	BLIT_WAIT
	bsr	Swap
	tst.w	Marks
	beq.s	.done
	move.l	#Mark,PRINTF_FORMAT
.done	rts

Clear:	move.l	#$01000000,bltcon0(a6)
	move.w	#-128,bltdmod(a6)
	move.l	#Cleared,bltdpt(a6)
	lsl.w	#6,d0
	move.w	d0,bltsize(a6)		; of 64 words each
	rts

Work:	move.w	WorkLines(pc),d0
	BURN
	rts

Heavy:	move.w	HeavyLines(pc),d0
	BURN
	rts

Swap:	move.l	#Planes,a0
	btst	#0,d7
	beq.s	.even
	lea	40(a0),a0
.even	move.w	d7,(a0)
	move.l	a0,d0
	move.w	d0,Pointer+6
	swap	d0
	move.w	d0,Pointer+2
	rts

Frames:	dc.w	0
Mark:	dc.b	12,0

	dc.b	"KNOB"
Way:	dc.w	0
WorkLines: dc.w	0
HeavyAt: dc.w	0
HeavyLines: dc.w 0
BlitRows: dc.w	0
Marks:	dc.w	0

	section	data_c

Copper:
Pointer: COP_POINTERS bpl1pt,1
	COP_WINDOW 320,256
	COP_MOVE bplcon0,BPLCON0_PLANE|BPLCON0_COLOR
	COP_MOVE bpl1mod,-40
	COP_MOVE color00,0
	COP_MOVE color01,$fff
	COP_END

	section	bss_c

Planes:	ds.b	80
Cleared: ds.b	128
