; Two races between a start-up of some 65 lines and the first vertical blank. The standard machine
; hands over near the top of a frame, so it always wins them.
Main:	TAKE_OVER
	move.l	#Blank,LEVEL3_VECTOR.w
	if	FAULT!=1		; or the interrupt is on before it has a routine to call
	move.l	#FirstTick,Hook
	endc
	move.w	#INTF_SETCLR|INTF_INTEN|INTF_VERTB,intena(a6)
	PAUSE	3000
	if	FAULT==1
	move.l	#FirstTick,Hook
	endc
	if	FAULT==2		; wipes out a signal that has come early
	sf	Started
	endc
Await:	tst.b	Started
	beq	Await
	LOG	"done"
Flash:	move.w	Count,color00(a6)
	bra	Flash

Blank:	move.w	#INTF_VERTB,intreq(a6)
	move.l	a0,-(sp)
	move.l	Hook,a0
Culprit:
	jsr	(a0)
	move.l	(sp)+,a0
	rte

FirstTick:
	st	Started
	move.l	#Tick,Hook
Tick:	addq.w	#1,Count
	rts

	section	data

Hook:		dc.l	-1
Count:		dc.w	0
Started:	dc.w	0
