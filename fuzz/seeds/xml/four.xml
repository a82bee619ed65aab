<?xml version="1.0"?>
<!-- A courier -->
<root BTCPP_format="4" main_tree_to_execute="Deliver">
  <BehaviorTree ID="Deliver">
    <Sequence name="round">
      <Script code="tries := 0; speed := 1.5 / 2; mode := tries > 0 ? 'slow' : 'fast'"/>
      <SetBlackboard output_key="door" value="front"/>
      <Fallback _while="battery > 0.2 && !paused" _onHalted="@stops := 1">
        <Condition ID="IsAt" place="{door}" _skipIf="0 &lt; tries &lt; 3"/>
        <RetryUntilSuccessful num_attempts="{tries}" _post="tries += 1">
          <SubTree ID="Go" to="{door}" steps="3" _autoremap="true"/>
        </RetryUntilSuccessful>
        <!-- give up -->
      </Fallback>
      <Switch2 variable="{mode}" case_1="slow" case_2="fast">
        <Sleep msec="100"/>
        <Timeout msec="50"><Ring _failureIf="paused" _onFailure="mode = 'slow'"/></Timeout>
        <RunOnce><Action ID="Say" text="a &quot;b&quot;" speed="{=}"/></RunOnce>
      </Switch2>
      <Precondition if="tries &amp; 1" else="SKIPPED">
        <Parallel success_count="1" failure_count="-1"><AlwaysSuccess/><Ring/></Parallel>
      </Precondition>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Go">
    <Throttle hz="2.0"><Walk to="{to}" pose="1;2" left="{steps}" wait="20" _successIf="speed == 0"/></Throttle>
  </BehaviorTree>
  <TreeNodesModel>
    <Action ID="Walk">
      <input_port name="to" type="std::string" default="home">Where to go</input_port>
      <input_port name="pose" type="geometry::Pose"/>
      <input_port name="wait" type="std::chrono::milliseconds"/>
      <inout_port name="left" type="unsigned int"/>
      <output_port name="path" type="std::vector&lt;double&gt;" default="{path}"/>
    </Action>
    <SubTree ID="Go"><input_port name="steps" default="1"/></SubTree>
  </TreeNodesModel>
</root>
