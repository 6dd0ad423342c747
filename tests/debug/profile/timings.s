; One instruction of each kind, once a frame, against every sort of DMA and a timer's interrupts.
; "=N" is the cycles of one run in the 68000 user's manual, section 8, and "xN" the runs a frame.

	include	"effect.i"

CIAB_TALO	= $bfd400
CIAB_TAHI	= $bfd500
CIAB_ICR	= $bfdd00
CIAB_CRA	= $bfde00

	section	code

Start::	lea	CUSTOM,a6
	move.w	#$7fff,intena(a6)
	move.w	#$7fff,dmacon(a6)
	move.w	#$7fff,intreq(a6)
	move.l	#Timer,$78.w
	move.l	#Copper,cop1lc(a6)
	move.w	#0,copjmp1(a6)
	move.w	#DMAF_SETCLR|DMAF_MASTER|DMAF_RASTER|DMAF_COPPER|DMAF_BLITTER,dmacon(a6)
	move.b	#$7f,CIAB_ICR
	move.b	#$81,CIAB_ICR
	move.b	#211,CIAB_TALO
	move.b	#0,CIAB_TAHI
	move.b	#$11,CIAB_CRA
	move.w	#INTF_SETCLR|INTF_INTEN|INTF_EXTER,intena(a6)

Main:	btst	#INTB_VERTB,intreqr+1(a6)
	beq.s	Main
	move.w	#INTF_VERTB,intreq(a6)
	move.w	#2000,d0		; into the display
.delay	dbf	d0,.delay
	bsr	Copy
	bsr	Mix			; =18
	BLIT_WAIT
	bra.s	Main

Copy:	move.l	#$09f00000,bltcon0(a6)	; =24
	move.l	#-1,bltafwm(a6)
	move.l	#0,bltamod(a6)
	move.l	#Planes,bltapt(a6)
	move.l	#Planes+40,bltdpt(a6)
	move.w	#100<<6|20,bltsize(a6)	; =16
	rts

Mix:	lea	Planes,a0		; =12
	lea	2(a0),a1		; =8
	moveq	#5,d0			; =4
	move.l	#$12345678,d1		; =12
	move.w	d1,(a0)			; =8
	move.l	(a0),d2			; =12
	move.w	2(a0),d2		; =12
	move.b	(a0,d0.w),d2		; =14
	move.l	(a0)+,-(a1)		; =20
	move.w	Planes,Planes+2		; =28
	add.w	d0,d1			; =4
	add.l	d0,d1			; =8
	add.l	(a0),d1			; =14
	add.w	d1,(a0)			; =12
	add.l	d1,(a0)			; =20
	adda.w	d0,a1			; =8
	addq.l	#1,a1			; =8
	cmp.l	d0,d1			; =6
	clr.l	d2			; =6
	not.w	(a0)			; =12
	lsl.w	#3,d1			; =12
	lsr.l	d0,d1			; =18
	swap	d1			; =4
	exg	d1,d2			; =6
	btst	#3,d1			; =10
	move.w	#$0f0f,d2		; =8
	mulu	d2,d1			; =54
	move.w	#$5555,d2		; =8
	muls	d2,d1			; =70
	movem.l	d0-d3,-(sp)		; =40
	movem.l	(sp)+,d0-d3		; =44
	link	a5,#-4			; =16
	unlk	a5			; =12
	tst.w	d0			; =4
	beq.s	.never			; =8
	beq.w	.never			; =12
	bne.s	.taken			; =10
.never	illegal
.taken	nop				; =4
	moveq	#9,d3			; =4
.loop	bsr	Leaf			; =18 x10
	subq.w	#1,d3			; =4 x10
	bpl.s	.loop
	lea	Leaf(pc),a2		; =8
	jsr	(a2)			; =16
	rts				; =16

Leaf:	addq.w	#1,d4			; =4 x11
	rts				; =16 x11

Timer:	tst.b	CIAB_ICR
	move.w	#INTF_EXTER,CUSTOM+intreq
	rte

	section	data_c

Copper:	COP_WINDOW 320,256
	COP_MOVE bplcon0,6*BPLCON0_PLANE|BPLCON0_COLOR
	COP_WAIT 45
	rept	400
	COP_MOVE color00,$008
	COP_MOVE color00,$080
	endr
	COP_END

	section	bss_c

	ds.b	4
Planes:	ds.b	4040
