<root main_tree_to_execute="A">
  <BehaviorTree ID="A">
    <SequenceStar>
      <SubTree ID="B" x="y"/>
      <SubTreePlus ID="B" x="4" __autoremap="1"/>
      <BlackboardCheckInt value_A="{y}" value_B="2" return_on_mismatch="SUCCESS"><B/></BlackboardCheckInt>
      <Parallel threshold="1"><Decorator ID="Inverter"><Action ID="go-home" at="${y}"/></Decorator></Parallel>
    </SequenceStar>
  </BehaviorTree>
  <BehaviorTree ID="B"><Repeat num_cycles="2"><Count result="{x}"/></Repeat></BehaviorTree>
</root>
